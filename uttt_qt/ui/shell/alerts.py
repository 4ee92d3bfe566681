"""Listens to the game in play, and calls for attention: by sound, and in the task bar."""

import math

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.events import GameEvent, Played, Refused, Rewritten
from uttt_qt.session.workspace import Desk
from uttt_qt.ui.kit import sound
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.sound import Sound


class Attention(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        self._last_tick = 0
        self._is_calling = False
        desk.table_changed.connect(self._attach)
        desk.friend_arrived.connect(self._greet)
        desk.online_changed.connect(self._follow_online_games)
        live(self, self.follow_window)

    def follow_window(self) -> None:
        """Call the player who has the move while the window is in the background."""
        table, window = self._desk.table, self._window
        is_awaited = bool(table and table.awaits_click and not table.lineup.second.is_local_human)
        is_awaited |= any(each.is_pressing for each in self._desk.online_games)
        self._is_calling = is_awaited and not self._is_in_front
        name = wording.app_name()
        window.setWindowTitle(_("Your move – {app}", app=name) if self._is_calling else name)

    @property
    def _is_in_front(self) -> bool:
        return QApplication.activeWindow() is not None or not self._window.isVisible()

    def _attach(self) -> None:
        if table := self._desk.table:
            table.events.listen(self._hear)
            table.clock.ticked.connect(self._count_down)
        self.follow_window()

    def _follow_online_games(self) -> None:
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
        table, was_calling = self._desk.table, self._is_calling
        self.follow_window()
        if self._is_calling and not was_calling:
            self._flash()
        if isinstance(event, Refused):
            self._play(Sound.REFUSED)
        elif table and isinstance(event, Played | Rewritten) and (outcome := table.game.outcome):
            is_won = outcome.winner and table.lineup.seat(outcome.winner).is_local_human
            self._play(Sound.WIN if is_won else Sound.LOSS if outcome.winner else Sound.DRAW)
            self._flash()
        elif isinstance(event, Played):
            self._play(sound.sound_of(event.step))

    def _count_down(self) -> None:
        table = self._desk.table
        is_ticking = table and table.awaits_click and table.clock.is_running
        second = math.ceil(table.clock.remaining) if table and table.clock.is_nearly_up else 0
        if is_ticking and second not in (0, self._last_tick):
            self._play(Sound.TICK)
        self._last_tick = second

    def _play(self, which: Sound) -> None:
        sound.play(which, self._desk.services.settings.values)
