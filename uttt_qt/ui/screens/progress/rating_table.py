"""Every player's rating, in one table."""

from PySide6.QtWidgets import QFrame, QGridLayout

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.ratings import last_rated
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, em, set_kind


class RatingTable(QFrame):
    def __init__(self, services: Services) -> None:
        super().__init__()
        set_kind(self, "card")
        self._services, self._grid = services, QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(1, 1)
        self.rows: list[tuple[Face, LineLabel, Label]] = []
        self.setLayout(
            column(Label(lambda: _("Everyone’s rating"), bold=True), self._grid, margin=14)
        )

    def refresh(self) -> None:
        history = self._services.history
        lasts = {
            each: last_rated(history.results(each.id)) for each in self._services.roster.on_show()
        }
        players = sorted(lasts, key=lambda each: -last.rating.value if (last := lasts[each]) else 0)
        while len(self.rows) < len(players):
            face, name, rating = Face(em(1.6)), LineLabel(bold=True), Label(wrap=False)
            line = len(self.rows)
            self._grid.addWidget(face, line, 0)
            self._grid.addWidget(name, line, 1)
            self._grid.addWidget(rating, line, 2)
            self.rows.append((face, name, rating))
        for line, parts in enumerate(self.rows):
            for part in parts:
                part.setVisible(line < len(players))
        for (face, name, rating), player in zip(self.rows, players, strict=False):
            face.show_seat(player.seat)
            name.setText(player.shown_name)
            rating.setText(wording.players_rating(history.results(player.id)))
        self.setVisible(len(players) > 1)
