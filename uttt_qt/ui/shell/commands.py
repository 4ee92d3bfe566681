"""What each action does, and when it is available."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication

from uttt_qt.i18n import _
from uttt_qt.rules import Record
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.prompts import confirm
from uttt_qt.ui.shell import sharing
from uttt_qt.ui.shell.actions import Actions
from uttt_qt.ui.shell.navigator import Navigator

if TYPE_CHECKING:
    from uttt_qt.play.local_session import LocalSession
    from uttt_qt.play.session import Session
    from uttt_qt.ui.screens.game import GameScreen
    from uttt_qt.ui.screens.study.screen import StudyScreen

Subject = TypeVar("Subject")


def _always(_subject: object) -> bool:
    return True


class Commands(QObject):
    """Each action has a subject, such as the game in front, and is off while there is none."""

    def __init__(self, actions: Actions, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._actions, self._navigator = actions, navigator
        self._availability: dict[QAction, Callable[[], bool]] = {}
        self._bind_navigation()
        self._bind_play()
        self._bind_board()
        navigator.changed.connect(self._refresh)
        live(self, self._refresh)

    def _session(self) -> "Session | None":
        return self._navigator.session if self._navigator.is_showing("game") else None

    def _local(self) -> "LocalSession | None":
        return self._navigator.local_session if self._session() else None

    def _viewer(self) -> "GameScreen | StudyScreen | None":
        """The screen in front, if it shows a game that is not hidden by a pause."""
        navigator, session = self._navigator, self._session()
        if session:
            return None if session.is_paused else navigator.game
        return navigator.study if navigator.is_showing("study") else None

    def _record(self) -> Record | None:
        if session := self._session():
            return session.model.record
        return self._navigator.study.record if self._navigator.is_showing("study") else None

    def _bind(
        self,
        action: QAction,
        subject: Callable[[], Subject | None],
        run: Callable[[Subject], object],
        is_available: Callable[[Subject], object] = _always,
    ) -> None:
        def available() -> bool:
            found = subject()
            return found is not None and bool(is_available(found))

        def trigger() -> None:
            if (found := subject()) is not None:
                run(found)

        self._availability[action] = available
        action.triggered.connect(trigger)

    def _bind_navigation(self) -> None:
        actions, navigator = self._actions, self._navigator
        actions.new_game.triggered.connect(navigator.new_game)
        actions.home.triggered.connect(navigator.show_start)
        actions.library.triggered.connect(navigator.show_library)
        actions.tutorial.triggered.connect(navigator.show_tutorial)
        actions.open.triggered.connect(lambda: sharing.ask_for_game(navigator, navigator.open))
        actions.paste.triggered.connect(
            lambda: navigator.open(sharing.offered_by(QGuiApplication.clipboard().mimeData()))
        )

        def may_study(_record: Record) -> bool:
            return navigator.session is None or navigator.session.allows_help

        self._bind(
            actions.review,
            self._record,
            lambda _r: navigator.show_study(analyse=False),
            lambda r: r.game.steps and may_study(r),
        )
        self._bind(
            actions.analyse, self._record, lambda _r: navigator.show_study(analyse=True), may_study
        )

    def _bind_play(self) -> None:
        actions, bind, session, local = self._actions, self._bind, self._session, self._local
        bind(actions.undo, session, lambda s: s.undo(), lambda s: s.can_undo)
        bind(actions.redo, local, lambda s: s.redo(), lambda s: s.model.can_redo)
        bind(actions.hint, session, self._hint, lambda s: s.awaits_click and s.allows_help)
        bind(actions.pause, local, self._pause_or_resume, lambda s: s.can_pause)
        bind(actions.swap_sides, local, lambda s: s.swap_sides(), lambda s: s.can_swap_sides)
        bind(actions.resign, session, self._ask_to_resign, lambda s: s.is_in_progress)
        bind(actions.end_as_draw, session, lambda s: s.end_as_draw(), lambda s: s.game.offers_draw)
        bind(actions.rematch, session, lambda s: s.rematch(), lambda s: s.game.outcome)
        bind(actions.reset_score, session, self._ask_to_reset_score)

    def _bind_board(self) -> None:
        actions, bind, viewer, window = self._actions, self._bind, self._viewer, self._navigator
        bind(actions.first_move, viewer, lambda v: v.browse(0))
        bind(actions.previous_move, viewer, lambda v: v.browse(v.shown - 1))
        bind(actions.next_move, viewer, lambda v: v.browse(v.shown + 1))
        bind(actions.last_move, viewer, lambda v: v.browse(len(v.game.steps)))
        bind(actions.copy_position, viewer, lambda v: sharing.copy_position(v.look.position))
        bind(actions.copy_picture, viewer, lambda v: sharing.copy_picture(v.look))
        bind(actions.save_picture, viewer, lambda v: sharing.save_picture(window, v.look))
        bind(actions.copy_game, self._record, sharing.copy_game)
        bind(actions.save_copy, self._record, lambda record: sharing.save_game(window, record))

    def _refresh(self) -> None:
        for action, is_available in self._availability.items():
            action.setEnabled(is_available())
        session = self._local()
        self._actions.pause.setText(_("Resume") if session and session.is_paused else _("Pause"))

    def _hint(self, session: "Session") -> None:
        self._navigator.game.browse(len(session.game.steps))
        session.ask_for_hint()

    def _pause_or_resume(self, session: "LocalSession") -> None:
        (session.resume if session.is_paused else session.pause)()
        self._navigator.game.board.take_focus()

    def _ask_to_resign(self, session: "Session") -> None:
        winner = session.lineup.seat(session.resigning_mark.other).shown_name
        text = _("{name} will win this game.", name=winner)
        confirm(self._navigator, _("Resign this game?"), text, _("Resign"), session.resign)

    def _ask_to_reset_score(self, session: "Session") -> None:
        text = _("Wins, draws and shots go back to zero. Your games are kept.")
        confirm(self._navigator, _("Reset the score?"), text, _("Reset"), session.reset_score)
