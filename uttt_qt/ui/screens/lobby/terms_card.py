"""Shows a guest who is inviting and to what, before they say yes."""

from uttt_qt.i18n import _
from uttt_qt.net.proposals import describe_terms
from uttt_qt.players.lineup import human_seat
from uttt_qt.rules import Game
from uttt_qt.session.lobby import Lobby
from uttt_qt.ui.board.thumbnail import Thumbnail
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, row
from uttt_qt.ui.screens.lobby.parts import Card


class TermsCard(Card):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._lobby = lobby
        self.title, self.text = Label(scale=1.14, bold=True), Label()
        self._picture = Thumbnail(em(4.6))
        self.accept_button = Button(lambda: _("Accept"), lobby.agree, "primary", "check")
        self.decline_button = Button(lambda: _("Decline"), lobby.cancel, "", "close")
        words = column(self.title, self.text, STRETCH, spacing=2)
        top = row(self._picture, words, spacing=12, grow=words)
        self.fill(column(top, row(self.accept_button, self.decline_button, STRETCH)))
        self.hide()

    def refresh(self) -> None:
        was_hidden, session = self.isHidden(), self._lobby.invited
        self.setVisible(self._lobby.is_asking)
        if self.isHidden() or not session:
            return
        state = session.state
        own, host = human_seat(state.name, 2), human_seat(state.friends_name, 1)
        self.title.setText(_("{name} invites you to a game.", name=host.shown_name))
        terms = state.agreed_terms
        self.text.setText(describe_terms(terms, "guest", own.shown_name, host.shown_name))
        self._picture.show_game(Game(terms.start))
        self._picture.setVisible(terms.head_start is not None)
        if was_hidden:
            self.accept_button.setFocus()
            announce(self, f"{self.title.text()} {self.text.text()}")
