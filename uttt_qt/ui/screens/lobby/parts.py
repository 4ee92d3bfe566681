"""What the lobby's cards have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit

from uttt_qt.i18n import Words, _
from uttt_qt.net.proposals import describe_terms
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.players.lineup import human_seat
from uttt_qt.session.lobby import Lobby, LobbyRole
from uttt_qt.ui.kit.art import Badge
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import Label, column, em, name_for_readers, row, set_kind


class Card(QFrame):
    def fill(self, layout: QLayout) -> None:
        set_kind(self, "card")
        layout.setContentsMargins(16, 12, 16, 13)
        self.setLayout(layout)


def heading(icon: str, colour: str, title: Words, about: Label) -> QLayout:
    words = column(Label(title, scale=1.14, bold=True), about, spacing=0)
    return row(Badge(icon, colour, em(2.2)), words, spacing=12, grow=words)


def code_label(scale: float) -> Label:
    """Something to read out or copy, which runs left to right in every language."""
    label = Label(scale=scale, bold=True, centred=True)
    label.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def code_field(name: Words, on_return: Callable[[], object]) -> QLineEdit:
    field = QLineEdit()
    name_for_readers(field, name)
    field.returnPressed.connect(on_return)
    return field


def show_progress(status: StatusLine, lobby: Lobby, role: LobbyRole, waiting: str) -> None:
    """How far the invitation has come, if the player has this role in it."""
    if lobby.role is role and lobby.problem:
        status.show_status(lobby.problem(), Sign.PROBLEM)
    elif lobby.role is not role or not lobby.invited:
        status.show_status("")
    elif trouble := lobby.trouble:
        status.show_status(trouble.describe(lobby.invited.state.relay), Sign.PROBLEM)
    else:
        status.show_status(waiting if lobby.is_posted else _("Connecting…"))


def hosts_terms(state: PeerState) -> str:
    names = (human_seat(state.name, 1).shown_name, _("The guest"))
    return describe_terms(state.agreed_terms, "host", *names)
