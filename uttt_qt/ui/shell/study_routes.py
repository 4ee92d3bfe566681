"""The ways into the coach's screen and the position editor, and back out of them."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _, join_facts
from uttt_qt.play.game_model import GameModel
from uttt_qt.players.helped import Help
from uttt_qt.players.lineup import Seat, outside_engine_seat
from uttt_qt.players.people import Player
from uttt_qt.rules import Mark, Position, Record, Rules
from uttt_qt.rules.notation.record import assumptions_of
from uttt_qt.session.study import Mode
from uttt_qt.session.study_opener import StudyOpener
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.explorer import Sides
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.questions import ask_for_opponent
from uttt_qt.ui.kit.question import warn
from uttt_qt.ui.screens.screen import Section
from uttt_qt.ui.shell.navigator import Navigator

if TYPE_CHECKING:
    from uttt_qt.coach.course.lessons import Lesson
    from uttt_qt.session.weaknesses import Opening
    from uttt_qt.ui.screens.position_editor import PositionEditorScreen
    from uttt_qt.ui.screens.study.screen import StudyScreen


class StudyRoutes:
    def __init__(self, navigator: Navigator, workspace: Workspace, actions: Actions) -> None:
        self._navigator, self._actions = navigator, actions
        self._workspace, self._services = workspace, workspace.services
        self._opener = StudyOpener(workspace)
        self._after_study: Callable[[], None] = navigator.show_start
        self._after_editor: Callable[[], None] = navigator.show_start
        navigator.review_requested.connect(partial(self.study_stored, analyse=False))
        self._explorer_place: Callable[[], None] = self._opener.go_on
        navigator.position_requested.connect(self._study_reaching)
        navigator.explorer_requested.connect(lambda: self._return_to(self._explorer_place))
        navigator.opening_requested.connect(self._study_opening)

    @cached_property
    def study(self) -> "StudyScreen":
        from uttt_qt.ui.screens.study.screen import StudyScreen

        screen = StudyScreen(self._workspace.study, self._services, self._actions)
        self._navigator.add_screen(screen, lambda: self._after_study())
        screen.analysis_panel.play_requested.connect(self._play_from)
        screen.analysis_panel.new_requested.connect(self._analyse_from)
        screen.analysis_panel.copy_requested.connect(self._opener.promote_in_a_copy)
        screen.analysis_panel.explorer.games_requested.connect(self._show_games)
        screen.moments_panel.lesson_requested.connect(self._show_lesson)
        self._workspace.study.failed.connect(self._navigator.report_engine_failure)
        return screen

    @cached_property
    def editor(self) -> "PositionEditorScreen":
        from uttt_qt.ui.screens.position_editor import PositionEditorScreen

        screen = PositionEditorScreen(self._workspace.editor, self._services.settings)
        self._navigator.add_screen(screen, lambda: self._after_editor())
        screen.analysis_requested.connect(self._analyse_from)
        screen.play_requested.connect(self._play_from)
        return screen

    def show_study(self, analyse: bool) -> None:
        """Study the game that is shown. Without one, analysis goes on where it was left."""
        live = self._navigator.current.live_game
        if live and (live.model.tree.size or live.game.outcome):
            self._opener.open_live_game()
        elif live:
            self._opener.open_afresh(live.game.start)
        elif not self._navigator.current.model:
            self._opener.go_on()
        if live or not self._navigator.current.model:
            self._after_study = self._navigator.show_game if live else self._navigator.show_start
        self._show_study(analyse)

    def show_editor(self, position: Position | None = None) -> None:
        document = self._workspace.study.document
        if document and self._services.library.has(document.path):
            self._after_editor = self._return_to_study
        elif self._navigator.current is not vars(self).get("editor"):
            self._after_editor = (
                self._navigator.show_game
                if self._navigator.current.live_game
                else self._navigator.show_start
            )
        draw_rules = (position.rules if position else self._services.usual_rules).draw_rules
        self._workspace.editor.begin(replace(position or Position(), rules=Rules.named(draw_rules)))
        self._navigator.show_screen(self.editor)

    def open_in_place(self, record: Record) -> bool:
        """Show a game from outside on the coach's screen, or in the editor, if one is in front."""
        current, position = self._navigator.current, record.game.position
        if current is vars(self).get("editor"):
            rules = self._workspace.editor.position.rules
            stated = Rules.named(position.rules.draw_rules)
            self._workspace.editor.begin(
                replace(position, rules=stated if stated.draw_rules else rules)
            )
        elif current is vars(self).get("study"):
            try:
                self._study_from_outside(record)
            except UtttError as error:
                self._navigator.report_unreadable(str(error))
        return current.section is Section.ANALYSIS

    def _study_from_outside(self, record: Record) -> None:
        """Back then leads to what was open before, if that is kept."""
        study, said = self._workspace.study, [say() for say in assumptions_of(record)]
        before, place, is_analysing = (
            study.document,
            self._opener.bookmark(),
            study.mode is Mode.ANALYSIS,
        )
        self._opener.open_from_outside(record)
        if before and before is not study.document and self._services.library.has(before.path):
            self._after_study = partial(self._return_to, place)
            said.append(_("What you had open is kept. “Back” returns to it."))
        self._show_study(is_analysing or study.model.is_analysis)
        self.study.notice.show_message(" ".join(said), "card")

    def _show_study(self, analyse: bool) -> None:
        self._navigator.show_screen(self.study)
        review = Mode.MOMENTS if self._workspace.study.model.game.outcome else Mode.REVIEW
        self.study.open_mode(Mode.ANALYSIS if analyse else review)

    def _show_lesson(self, lesson: "Lesson") -> None:
        """The way back leads to the moment that it was about."""
        study = self._workspace.study
        assert study.document
        path, moment = study.document.path, study.moment

        def go_back() -> None:
            after_study = self._after_study
            self._study_stored(path, analyse=False)
            self._after_study = after_study
            study.show_moment(moment)

        self._navigator.show_lesson(lesson, go_back)

    def _show_games(self, position: Position, sides: Sides) -> None:
        self._explorer_place = self._opener.bookmark()
        self._navigator.show_screen(self._navigator.library)
        self._navigator.library.show_games_reaching(position, sides)

    def _return_to(self, place: Callable[[], None]) -> None:
        place()
        self._after_study = self._navigator.show_start
        self._show_study(analyse=True)

    def _study_reaching(self, path: Path, position: Position) -> None:
        self.study_stored(path, analyse=True, at=position)

    def _study_opening(self, player: Player, opening: "Opening") -> None:
        if not self._workspace.allows_study:
            self._refuse_study()
            return
        self._opener.open_line(opening.moves)
        self._after_study = partial(self._navigator.show_progress_of, player.id)
        self._show_study(analyse=True)
        self.study.analysis_panel.explorer.show_games_of(player, opening.mark)

    def _refuse_study(self) -> None:
        warn(
            self._navigator,
            _("Review"),
            _("Hints and analysis are off until the game with your friend ends."),
        )

    def _return_to_study(self) -> None:
        self._opener.go_on()
        self._show_study(analyse=True)

    def _analyse_from(self, position: Position | None = None) -> None:
        self._opener.open_afresh(position)
        self._after_study = self._navigator.show_start
        self._show_study(analyse=True)

    def study_stored(self, path: Path, analyse: bool, at: Position | None = None) -> None:
        is_at_stake = False
        with contextlib.suppress(UtttError):
            record = self._services.library.read(path)
            is_at_stake = bool(GameModel(record).newly_helped(Help.ANALYSIS))
        self._navigator.with_help(
            Help.ANALYSIS, partial(self._study_stored, path, analyse, at), is_at_stake
        )

    def _study_stored(self, path: Path, analyse: bool, at: Position | None = None) -> None:
        try:
            if not self._workspace.allows_study_of(path):
                self._refuse_study()
                return
            self._opener.open_stored(path, at)
        except UtttError as error:
            self._navigator.report_unreadable(f"{path.name}\n{error}")
        else:
            navigator = self._navigator
            self._after_study = lambda: navigator.show_screen(navigator.library)
            self._show_study(analyse)
            if at:
                self._introduce_game(at)

    def _introduce_game(self, at: Position) -> None:
        model = self._workspace.study.model
        names, outcome, shown = (
            model.lineup.shown_names,
            model.game.outcome,
            model.cursor.node.position,
        )
        facts = [wording.lineup_title(*(names[mark] for mark in Mark))]
        facts += (
            [wording.result_heading(outcome.winner and names[outcome.winner])] if outcome else []
        )
        said = [join_facts(facts)]
        if replace(shown, rules=at.rules) != at:
            said.append(_("It is the same position, turned or mirrored."))
        self.study.notice.show_message("\n".join(said), "card")

    def _play_from(self, position: Position) -> None:
        def play(level: Level | Seat | None, mark: Mark) -> None:
            self._navigator.after_asking(partial(self._navigator.play_new, level, mark, position))

        program = self._services.engines.chosen
        others = [outside_engine_seat(program.name)] if program else []
        ask_for_opponent(self._navigator, position, self._services.roster.level, others, play)
