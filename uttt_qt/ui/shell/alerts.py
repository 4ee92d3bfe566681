"""Listens to the game in play, and calls for attention: by sound, and in the task bar."""

import math

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.events import GameEvent, Played, Refused, Rewritten
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound, sound_of


class Alerts(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._last_tick = 0
        self._is_calling = False
        workspace.live_game_changed.connect(self.follow_window)
        workspace.game_event.connect(self._hear)
        workspace.clock_ticked.connect(self._count_down)
        workspace.friend_arrived.connect(self._greet)
        workspace.online_changed.connect(self._call_if_awaited)
        follow_appearance(self, self.follow_window)

    def follow_window(self) -> None:
        """Call the player who has the move while the window is in the background."""
        live, window = self._workspace.live_game, self._window
        is_awaited = bool(live and live.awaits_click and not live.lineup.second.is_local_human)
        is_awaited |= any(each.is_pressing for each in self._workspace.online_games)
        self._is_calling = is_awaited and not self._is_in_front
        name = wording.app_name()
        window.setWindowTitle(_("Your move – {app}", app=name) if self._is_calling else name)

    @property
    def _is_in_front(self) -> bool:
        return QApplication.activeWindow() is not None or not self._window.isVisible()

    def _call_if_awaited(self) -> None:
        was_calling = self._is_calling
        self.follow_window()
        if self._is_calling and not was_calling:
            self._flash()

    def _greet(self) -> None:
        self._play(Sound.FRIEND)
        self._flash()

    def _flash(self) -> None:
        if not self._is_in_front:
            QApplication.alert(self._window)

    def _hear(self, event: GameEvent) -> None:
        live = self._workspace.live_game
        self._call_if_awaited()
        if isinstance(event, Refused):
            self._play(Sound.REFUSED)
        elif live and isinstance(event, Played | Rewritten) and (outcome := live.game.outcome):
            is_won = outcome.winner and live.lineup.seat(outcome.winner).is_local_human
            self._play(Sound.WIN if is_won else Sound.LOSS if outcome.winner else Sound.DRAW)
            self._flash()
        elif isinstance(event, Played):
            self._play(sound_of(event.step))

    def _count_down(self) -> None:
        live = self._workspace.live_game
        clocks = live.loop.clocks if live else ()
        second = min((math.ceil(c.remaining) for c in clocks if c.is_nearly_up), default=0)
        is_ticking = live and live.awaits_click and any(clock.is_running for clock in clocks)
        if is_ticking and second not in (0, self._last_tick):
            self._play(Sound.TICK)
        self._last_tick = second

    def _play(self, which: Sound) -> None:
        player.play(which, self._workspace.services.settings.values)
