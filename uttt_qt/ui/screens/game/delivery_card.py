"""In a game with a friend: what has become of the player's move, and the way round the relay."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from uttt_qt.i18n import _
from uttt_qt.play.referee import Delivery, DeliveryStage
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.clipboard import holds_a_sealed_move
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.question import warn
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import Label, column, row, set_kind

_SIGNS = {DeliveryStage.IDLE: Sign.READY, DeliveryStage.RECEIVED: Sign.DONE}


class DeliveryCard(QFrame):
    """While all is well it keeps its size, so that nothing below it moves from turn to turn."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._delivery: Delivery | None = None
        self._copied = ""
        self.status, self.why = StatusLine(bold=True), Label(scale=0.92)
        self.retry_button = Button(lambda: _("Try again"), self._retry, "bare", "rematch")
        self.copy_button = Button(None, self._copy, "link")
        self.paste_button = Button(lambda: _("Paste move"), self._paste, "link")
        self._actions = actions
        self.advice = Label(
            lambda: _("The app keeps trying. Meanwhile, moves can be copied into any chat."),
            "muted",
            scale=0.92,
        )
        self._buttons = ButtonRow([self.copy_button, self.paste_button], spacing=0)
        top = row(self.status, self.retry_button, spacing=0, grow=self.status)
        layout = column(top, self.why, self.advice, self._buttons, spacing=1, margin=(10, 7, 10, 2))
        self.setLayout(layout)

    @property
    def has_trouble(self) -> bool:
        return bool(self._delivery and self._delivery.why)

    def set_roomy(self, is_roomy: bool) -> None:
        self.advice.setVisible(is_roomy and self.has_trouble and not self.retry_button.isHidden())

    def show_delivery(self, delivery: Delivery | None) -> None:
        before, self._delivery = self._delivery, delivery
        self.setVisible(delivery is not None)
        if delivery is None:
            return
        progress, title, why, message, retry = delivery
        set_kind(self, "notice" if why else "card")
        sign = Sign.PROBLEM if why else _SIGNS.get(progress, Sign.WAITING)
        self.status.show_status(title, sign, is_spoken=False)
        self.why.show_text(why)
        self.retry_button.setVisible(retry is not None)
        self.copy_button.setEnabled(bool(message))
        self.copy_button.setText(
            _("Copied") if message and message == self._copied else _("Copy move")
        )
        self.copy_button.setToolTip(_("Send it by any chat. Your friend pastes it to play it."))
        # The passing states of a move that goes well would talk over the move itself.
        is_new = not before or (before.title, before.why) != (title, why)
        if is_new and (why or progress is DeliveryStage.LEFT):
            announce(self, f"{title}. {why}")

    def _retry(self) -> None:
        if self._delivery and self._delivery.retry:
            self._delivery.retry()

    def _paste(self) -> None:
        if holds_a_sealed_move(QGuiApplication.clipboard().text()):
            self._actions.paste.trigger()
        else:
            warn(self, _("Paste move"), _("First copy the move that your friend sent you."))

    def _copy(self) -> None:
        if self._delivery:
            self._copied = self._delivery.message
            QGuiApplication.clipboard().setText(self._copied)
            self.show_delivery(self._delivery)
            announce(self, _("Copied"))
