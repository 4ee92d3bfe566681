"""A pair's head start: who gets one, and how large it is."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.players.handicaps import handicaps
from uttt_qt.rules import Game
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.ui.board.thumbnail import Thumbnail
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import Label, column, em, name_for_readers, row


class HeadStartOption(QWidget):
    """It is shown while its `switch` is on, which its owner places."""

    def __init__(self, pair: PairChoice) -> None:
        super().__init__()
        self._pair, self.switch = pair, Toggle(lambda: _("Even it out"))
        self.switch.clicked.connect(lambda is_on: pair.update(even_it_out=is_on, head_start=None))
        self._picture, self.text = Thumbnail(em(4.6)), Label(scale=0.95)
        self.by_rating = Button(
            lambda: _("Go by rating"), lambda: pair.update(head_start=None), "link"
        )
        # Its middle is no head start, and each end is the largest for the player who is there.
        self._faces, self.slider = (Face(em(1.5)), Face(em(1.5))), StopSlider(2 * len(handicaps()))
        self.slider.origin = len(handicaps())
        self.slider.valueChanged.connect(lambda at: pair.update(head_start=self.slider.origin - at))
        name_for_readers(self.slider, lambda: _("Head start"))
        words = column(
            row(self.text, self.by_rating, grow=self.text),
            row(self._faces[0], self.slider, self._faces[1], spacing=2),
            spacing=0,
        )
        self.setLayout(row(self._picture, words, spacing=12, grow=words))

    def refresh(self) -> None:
        options, lineup = self._pair.values, self._pair.lineup()
        self.switch.setChecked(options.even_it_out)
        self.switch.setToolTip(_("Gives the weaker player a head start."))
        self.setVisible(options.even_it_out)
        given = self._pair.head_start
        if given:
            seat = lineup.first if given.place > 0 else lineup.second
            text = wording.head_start(
                seat.shown_name if seat.player else _("The guest"), given.handicap.position
            )
        else:
            text = _("No head start. Slide towards whoever should have one.")
        self.text.setText(text)
        self._picture.show_game(Game(given.handicap.position) if given else Game())
        self.by_rating.setVisible(options.head_start is not None and not lineup.second.is_friend)
        for face, seat in zip(self._faces, (lineup.first, lineup.second), strict=True):
            face.show_seat(seat)
        with QSignalBlocker(self.slider):
            self.slider.setValue(self.slider.origin - (given.place if given else 0))
        self.slider.setAccessibleDescription(text)
