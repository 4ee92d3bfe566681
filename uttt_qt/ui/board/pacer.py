"""Keeps time for a line or an exercise, and has each of its moves seen, heard and spoken."""

from PySide6.QtCore import QObject, QTimer

from uttt_qt import wording
from uttt_qt.play.services import Services
from uttt_qt.rules import Step
from uttt_qt.session.exercise import Exercise
from uttt_qt.session.playback import Playback
from uttt_qt.ui.board.view import BoardView
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound, sound_of
from uttt_qt.ui.kit.speech import announce


class Pacer(QObject):
    """Between two moves it waits this many of the pauses before the computer's reply."""

    def __init__(
        self, board: BoardView, services: Services, source: Exercise | Playback, pauses: float = 1.5
    ) -> None:
        super().__init__(board)
        self._board, self._source, self._settings = board, source, services.settings
        interval = round(services.reply_pause * pauses * 1000)
        self._timer = QTimer(self, singleShot=True, interval=interval)
        self._timer.timeout.connect(source.advance)
        source.changed.connect(self.follow)
        source.stepped.connect(self._show_step)

    def follow(self) -> None:
        if self._source.is_due:
            self._timer.start()
        else:
            self.stop()

    def stop(self) -> None:
        self._timer.stop()

    def _show_step(self, step: Step) -> None:
        source = self._source
        is_own = isinstance(source, Exercise) and not source.playback.is_active
        is_won = is_own and step.outcome and step.outcome.winner is step.mover
        self._board.animate(step)
        player.play(Sound.WIN if is_won else sound_of(step), self._settings.values)
        announce(self._board, wording.last_move_told(step, step.mover.name))
