"""Every player's rating, in one table."""

from PySide6.QtWidgets import QFrame, QGridLayout

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.level_ratings import even_match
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
        self.rows: list[tuple[Face, LineLabel, Label, Label]] = []
        self.setLayout(
            column(Label(lambda: _("Everyone’s rating"), bold=True), self._grid, margin=14)
        )

    def refresh(self) -> None:
        history = self._services.history
        lasts = {each: last_rated(history.results(each.id)) for each in self._services.on_show()}
        players = sorted(lasts, key=lambda each: -last.rating.value if (last := lasts[each]) else 0)
        while len(self.rows) < len(players):
            parts = (
                Face(em(1.6)),
                LineLabel(bold=True),
                Label(wrap=False),
                Label(kind="muted", wrap=False),
            )
            for place, part in enumerate(parts):
                self._grid.addWidget(part, len(self.rows), place)
            self.rows.append(parts)
        for line, parts in enumerate(self.rows):
            for part in parts:
                part.setVisible(line < len(players))
        for (face, name, rating, level), player in zip(self.rows, players, strict=False):
            face.show_seat(player.seat)
            name.setText(player.shown_name)
            rating.setText(wording.players_rating(history.results(player.id)))
            last = lasts[player]
            level.setText(wording.level_name(even_match(last.rating.value)) if last else "")
        self.setVisible(len(players) > 1)
