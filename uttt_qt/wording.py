"""The words for the codes of the rules and the levels, shared by the window and the commands.

A board's name only ever stands alone or after a colon, so that no language has to inflect it.
"""

import math
from collections.abc import Mapping, Sequence

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _, join_facts, left_to_right, ngettext
from uttt_qt.players.handicaps import HEAD_START_TAG, boards_and_marks
from uttt_qt.players.level_names import level_name
from uttt_qt.players.lineup import clean_name
from uttt_qt.players.ratings import GameResult, is_provisional, last_rated
from uttt_qt.players.scores import Tally
from uttt_qt.players.tournament import TOURNAMENT_TAG, Tournament
from uttt_qt.rules import (
    Ending,
    IllegalMoveError,
    Mark,
    Move,
    Outcome,
    Penalty,
    Position,
    Rules,
    Step,
)
from uttt_qt.rules.time_control import TimeControl


def board_name(board: int) -> str:
    # Translators: these only stand alone or after a colon, so use the dictionary form.
    return (
        _("top-left board"),
        _("top-middle board"),
        _("top-right board"),
        _("middle-left board"),
        _("centre board"),
        _("middle-right board"),
        _("bottom-left board"),
        _("bottom-middle board"),
        _("bottom-right board"),
    )[board]


def cell_name(cell: int) -> str:
    return (
        _("top-left cell"),
        _("top-middle cell"),
        _("top-right cell"),
        _("middle-left cell"),
        _("centre cell"),
        _("middle-right cell"),
        _("bottom-left cell"),
        _("bottom-middle cell"),
        _("bottom-right cell"),
    )[cell]


def move_name(move: Move) -> str:
    return _("{board}, {cell}", board=board_name(move.board), cell=cell_name(move.cell))


def result_heading(winner: str | None) -> str:
    return _("Draw") if winner is None else _("{name} wins", name=winner)


def place_in_game(shown: Step | None, last: Step | None) -> str:
    if not (shown and last):
        return _("Start of the game")
    return _("Move {number} of {total}", number=shown.number, total=last.number)


def last_move_told(step: Step, name: str) -> str:
    """A move in words, with what it did. `name` is the mover's."""
    if not isinstance(step.event, Move):
        return _("{name} ran out of time.", name=name)
    sentences = [_("{name} played: {move}.", name=name, move=move_name(step.event))]
    if step.won_board is not None:
        sentences.append(_("That won the board."))
    if step.position.required is None and len(step.position.playable_boards) > 1:
        sentences.append(_("{mark} may now choose a board.", mark=step.position.turn.name))
    return " ".join(sentences)


def damaged_note(file: str) -> str:
    return _("A saved game is damaged and was left as it is: {file}", file=file)


def turn_heading(name: str | None, required: int | None) -> str:
    """Whose move it is and where. Without a name, it is the reader's."""
    if required is None:
        if name is None:
            return _("Your move: any open board")
        return _("{name} to move: any open board", name=name)
    if name is None:
        return _("Your move: {board}", board=board_name(required))
    return _("{name} to move: {board}", name=name, board=board_name(required))


def why_illegal(position: Position, move: Move) -> str:
    """The rules' own reason, except that a board is named rather than numbered."""
    if position.required not in (None, move.board) and not position.is_closed(move.board):
        assert position.required is not None
        return _(
            "You were sent to the outlined board: {board}.", board=board_name(position.required)
        )
    try:
        position.check(move)
    except IllegalMoveError as error:
        return str(error)
    return ""


def level_label(level: Level) -> str:
    """For a list, in which the names alone would not show the order."""
    return _("{name} (level {number})", name=level_name(level), number=level.number)


def level_summary(level: Level) -> str:
    """True for as long as the styles in `engine/levels.py` bear it out."""
    return {
        Level.BEGINNER: _("Just learning: never looks where it sends you."),
        Level.LEVEL_2: _("Loves taking boards, and seldom looks where it sends you."),
        Level.LEVEL_3: _("Goes for boards, and mostly forgets where it sends you."),
        Level.EASY: _("Never misses a winning move, but often slips."),
        Level.LEVEL_5: _("Fond of boards. Now and then it forgets where it sends you."),
        Level.LEVEL_6: _("Seldom forgets where it sends you, but makes no plans."),
        Level.LEVEL_7: _("Sees your reply, but not yet your traps."),
        Level.MEDIUM: _("Sees your reply, and its own answer to that."),
        Level.LEVEL_9: _("Looks a few moves ahead, and still likes a board too much."),
        Level.LEVEL_10: _("Sees short traps, and walks into long ones."),
        Level.LEVEL_11: _("Plans well ahead, but errs between moves that look alike."),
        Level.HARD: _("Searches deeply, and makes only small mistakes."),
        Level.LEVEL_13: _("Searches deeper still, and rarely goes wrong."),
        Level.LEVEL_14: _("Close to full strength. A draw is a fine result."),
        Level.MASTER: _("Full strength. Thinks for about a second."),
    }[level]


def rating(value: float) -> str:
    """Like a year, it has no separator for thousands."""
    return str(round(value))


def players_rating(results: Sequence[GameResult]) -> str:
    if not (last := last_rated(results)):
        return _("No rating yet")
    if is_provisional(results):
        return _("Rating {rating} (provisional)", rating=rating(last.rating.value))
    return _("Rating {rating}", rating=rating(last.rating.value))


def results(won: int, drawn: int, lost: int) -> str:
    return _("Won: {won} · Drawn: {drawn} · Lost: {lost}", won=won, drawn=drawn, lost=lost)


def draw_rule_name(rule: str) -> str:
    return {
        "clear-board": _("Clear drawn boards"),
        "clear-all": _("Clear all on a draw"),
        "most-boards": _("Most boards wins"),
    }[rule]


def draw_rule_summary(rule: str) -> str:
    return {
        "clear-board": _("A small board that ends drawn is emptied and stays open."),
        "clear-all": _(
            "When the game would be drawn, all nine boards are emptied and play goes on."
        ),
        "most-boards": _(
            "When all boards close without a line, whoever has won more of them wins."
        ),
    }[rule]


def penalty_name(penalty: Penalty) -> str:
    return {
        Penalty.SKIP: _("Skip the turn"),
        Penalty.LOSE_BOARD: _("Lose the small board"),
        Penalty.LOSE_GAME: _("Lose the game"),
        Penalty.DRINK: _("Drinking game"),
    }[penalty]


def penalty_summary(penalty: Penalty) -> str:
    return {
        Penalty.SKIP: _("The turn passes, and the opponent may play in any open board."),
        Penalty.LOSE_BOARD: _(
            "The opponent wins the board you had to play in, then plays anywhere. "
            "On a free choice your turn is skipped instead."
        ),
        Penalty.LOSE_GAME: _("The opponent wins at once."),
        Penalty.DRINK: _("Take a shot (any drink will do), then finish your turn without a timer."),
    }[penalty]


def seconds(count: int) -> str:
    # Translators: a number of seconds, abbreviated.
    return _("{seconds} s", seconds=count)


def time_control(control: TimeControl) -> str:
    """In minutes and seconds."""
    return left_to_right(f"{round(control.base / 60, 2):g}+{control.increment}")


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def _clocks(clocks: Mapping[Mark, TimeControl], names: Mapping[Mark, str]) -> list[str]:
    if clocks and clocks.get(Mark.X) == clocks.get(Mark.O):
        return [_("{clock} on the clock", clock=time_control(clocks[Mark.X]))]
    return [
        _("{clock} for {name}", clock=time_control(control), name=names.get(mark, mark.name))
        for mark, control in clocks.items()
    ]


def rules_summary(
    rules: Rules, clocks: Mapping[Mark, TimeControl] = {}, names: Mapping[Mark, str] = {}
) -> str:
    parts = [draw_rule_name(rule) for rule in rules.draw_rules]
    if rules.turn_seconds:
        parts += [_("{seconds} s a turn", seconds=rules.turn_seconds), penalty_name(rules.penalty)]
    return join_facts([*parts, *_clocks(clocks, names)]) or _("Standard rules")


def head_start(name: str, start: Position) -> str:
    boards, marks = boards_and_marks(start)
    # Translators: these two only fill the sentences about a head start.
    placed = ngettext("{count} mark", "{count} marks", marks)
    if not boards:
        return _("{name} starts with {marks}.", name=name, marks=placed)
    won = ngettext("{count} board", "{count} boards", boards)
    return _("{name} starts with {boards} and {marks}.", name=name, boards=won, marks=placed)


def occasion(tags: Mapping[str, str], x_name: str) -> list[str]:
    """That a game is a tournament's, and that it has a head start, as far as either is so."""
    event = [clean_name(tags.get("Event", "")) or _("Tournament")] if TOURNAMENT_TAG in tags else []
    return event + [_("Head start for {name}", name=x_name)] * (HEAD_START_TAG in tags)


def tournament_progress(tournament: Tournament) -> str:
    played = len(tournament.games)
    return _("Played: {played} of {total}", played=played, total=played + tournament.to_play)


def ending(outcome: Outcome, names: Mapping[Mark, str] | None = None) -> str:
    mark = outcome.winner.other if outcome.winner else Mark.X
    loser = names[mark] if names else mark.name
    return {
        Ending.LINE: _("Three boards in a row."),
        Ending.MOST_BOARDS: _("Nobody made a line, so the most boards won."),
        Ending.ALL_CLOSED: _("All nine boards closed without a line."),
        Ending.TIME: _("{name} ran out of time.", name=loser),
        Ending.RESIGNATION: _("{name} resigned.", name=loser),
        Ending.AGREEMENT: _("The game was ended as a draw."),
    }[outcome.ending]


def timeout_label() -> str:
    return _("Time-out")


def step_notice(step: Step, name: str) -> str:
    """What a penalty or a clearing did, or nothing for an ordinary move. `name` is the mover's."""
    sentences = []
    if step.penalty is Penalty.DRINK:
        sentences.append(
            _(
                "Time is up, {name}: take a shot (any drink will do), then finish your turn.",
                name=name,
            )
        )
    elif step.penalty is Penalty.LOSE_GAME:
        sentences.append(_("{name} ran out of time and loses the game.", name=name))
    elif step.penalty is Penalty.LOSE_BOARD:
        assert step.won_board is not None
        board = board_name(step.won_board)
        sentences.append(
            _("{name} ran out of time and loses a board: {board}.", name=name, board=board)
        )
    elif step.penalty is Penalty.SKIP:
        sentences.append(_("{name} ran out of time, so the turn is skipped.", name=name))
        if step.position.rules.penalty is Penalty.LOSE_BOARD:
            sentences.append(_("On a free choice there is no board to lose."))
    if len(step.cleared_boards) > 1:
        sentences.append(_("The game was drawn, so all nine boards were cleared."))
    elif step.cleared_boards:
        board = board_name(step.cleared_boards[0])
        sentences.append(_("A drawn board was cleared: {board}.", board=board))
    return " ".join(sentences)


def draw_offer_note() -> str:
    return _(
        "Clearing can go on for ever, so you are offered a draw after three clearings "
        "with no board won, and whenever all nine boards are cleared."
    )


def app_name() -> str:
    return _("Ultimate Tic-Tac-Toe")


def lineup_title(first: str, second: str) -> str:
    return _("{first} against {second}", first=first, second=second)


def cause(error: Exception) -> str:
    """An error in the system's own words, without Python's error number."""
    return (
        (error.strerror if isinstance(error, OSError) else None)
        or str(error)
        or type(error).__name__
    )


def score_of_games(tally: Tally) -> list[str]:
    won = _("Games: {first} to {second}", first=tally.wins[0], second=tally.wins[1])
    return [won, _("Draws: {count}", count=tally.draws)] if tally.draws else [won]
