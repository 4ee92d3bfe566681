"""Lies over the covered board: why the game stands still, and the way on."""

from PySide6.QtWidgets import QFrame

from uttt_qt.i18n import _
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.turn_loop import Pause
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.kit.buttons import ActionButton
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, column, em, set_kind


def _why(live: LiveGame) -> str:
    match live.pause:
        case Pause.TIME_OUTS if live.game.steps:
            name = live.lineup.shown_names[live.game.steps[-1].mover]
            return _("{name} ran out of time twice in a row, so the game has paused.", name=name)
        case Pause.SLEPT:
            return _("The game paused while this machine was asleep.")
        case Pause.REOPENED | Pause.AWAY | Pause.MINIMISED:
            return _("The clock has waited for you.")
    return _("The clock is stopped, and the board is hidden.")


class PauseCard(QFrame):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        set_kind(self, "hint")
        self.text = Label(centred=True)
        self.resume_button = ActionButton(actions.pause, "primary", "start")
        self.setLayout(column(self.text, self.resume_button, spacing=12, margin=16))
        self.text.setFixedWidth(em(13))

    def show_pause(self, live: LiveGame) -> None:
        is_paused = live.pause not in (None, Pause.DIALOG) and PlayerAction.PAUSE in live.allowed
        text = _why(live) if is_paused else ""
        self.setVisible(is_paused)
        if text != self.text.text():
            self.text.setText(text)
            self.text.setFixedHeight(self.text.heightForWidth(em(13)) if text else 0)
            announce(self, text)
