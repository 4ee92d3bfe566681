"""What the PDFs of a game and of puzzles say."""

from collections.abc import Sequence
from dataclasses import replace

from uttt_qt import wording
from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.puzzles.bundled import Puzzle
from uttt_qt.coach.puzzles.choice import Problem
from uttt_qt.i18n import _, format_date, join_facts, left_to_right
from uttt_qt.play.game_model import GameModel
from uttt_qt.players.lineup import clean_line
from uttt_qt.rules import Game, Mark
from uttt_qt.storage.game_file import TITLE_TAG
from uttt_qt.storage.index_row import stated_day
from uttt_qt.ui.board.paper import CaptionedBoard, game_pdf, sheets_pdf
from uttt_qt.ui.board.state import BoardState, state_along


def game_printout(model: GameModel) -> bytes:
    names, outcome = model.lineup.shown_names, model.tree.game.outcome
    players = (
        _("Analysis") if model.is_analysis else wording.lineup_title(*(names[m] for m in Mark))
    )
    title = clean_line(model.tags.get(TITLE_TAG, ""))
    day = stated_day(model.tags)
    occasion = (clean_line(model.tags.get("Event", "")), format_date(*day) if day else "")
    facts = [players * bool(title and not model.is_analysis), join_facts(occasion)]
    facts.append(wording.rules_summary(model.game.rules))
    if outcome and not model.is_analysis:
        facts.append(wording.result_heading(outcome.winner and names[outcome.winner]))
    return game_pdf(model.tree, title or players, [*filter(None, facts)])


def puzzle_printout(problems: Sequence[Problem]) -> bytes:
    """The answers are on the second page, to be printed on the back."""
    tasks, answers = [], []
    for number, problem in enumerate(problems, 1):
        is_own, position = not isinstance(problem, Puzzle), problem.position
        moves = problem.solution if isinstance(problem, Puzzle) else (problem.best,)
        rules = [wording.rules_summary(position.rules)] * bool(is_own and position.rules.draw_rules)
        task = join_facts([puzzle_words.task(problem), *rules])
        fault = None if isinstance(problem, Puzzle) else problem.played
        tasks.append(
            CaptionedBoard(BoardState(position=position, fault=fault), _numbered(number, task))
        )
        solved = replace(state_along(Game(position).play_all(moves), len(moves)), outlined=False)
        line = left_to_right("  ".join(map(str, moves)).replace("-", "\u2011"))
        answers.append(CaptionedBoard(solved, _numbered(number, line)))
    return sheets_pdf([(_("Puzzles"), tasks), (_("Answers"), answers)])


def _numbered(number: int, text: str) -> str:
    return _("Puzzle {number}: {text}", number=number, text=text)
