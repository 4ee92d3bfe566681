"""The phases and the openings in which a player loses most."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from uttt_qt import wording
from uttt_qt.coach.losses import Phase
from uttt_qt.i18n import _, format_percent, join_facts, left_to_right, ngettext
from uttt_qt.session.weaknesses import Opening, Weaknesses
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.share_bar import ShareBar
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, holder, row, set_kind

_OPENINGS = 3


class PhasesCard(QFrame):
    review_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        set_kind(self, "card")
        self.about = Label(kind="muted", scale=0.86)
        self.review_button = Button(None, self.review_requested.emit, "", "review")
        self.rows = {phase: (Label(wrap=False), ShareBar(), Label(bold=True)) for phase in Phase}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, parts in enumerate(self.rows.values()):
            for place, part in enumerate(parts):
                grid.addWidget(part, line, place)
        self._grid = holder(grid)
        title = Label(lambda: _("When your mistakes cost most"), scale=1.1, bold=True)
        self.setLayout(
            column(title, self._grid, self.about, row(self.review_button, STRETCH), margin=12)
        )

    def show_phases(self, found: Weaknesses, unreviewed: int) -> None:
        names = (_("Opening"), _("Middle game"), _("Endgame"))
        for text, (phase, (name, bar, figure)) in zip(names, self.rows.items(), strict=True):
            name.setText(text)
            bar.show_shares(("o", share := found.phases.get(phase, 0)))
            figure.setText(format_percent(share))
        self._grid.setVisible(bool(found.phases))
        about = ngettext(
            "The share of all that you gave away, in {count} reviewed game.",
            "The share of all that you gave away, in {count} reviewed games.",
            found.reviewed,
        )
        self.about.show_text(about if found.phases else "")
        self.review_button.setText(
            ngettext("Review {count} game", "Review {count} games", unreviewed)
        )
        self.review_button.setVisible(unreviewed > 0)
        self.setVisible(bool(found.phases or unreviewed))


class _OpeningRow(QWidget):
    def __init__(self, chosen: "OpeningsCard") -> None:
        super().__init__()
        self.opening: Opening | None = None
        self.name = Label(bold=True)
        self.results = Label(kind="muted")
        self.button = Button(
            lambda: _("Analyse"), lambda: chosen.study_requested.emit(self.opening)
        )
        words = column(self.name, self.results, spacing=0)
        self.setLayout(row(words, self.button, spacing=10, grow=words))

    def show_opening(self, opening: Opening) -> None:
        self.opening, (moves, mark, results) = opening, opening
        played = left_to_right(" ".join(map(str, moves.events)))
        name = _(
            "{moves}, as {mark}: you score {score}",
            moves=played,
            mark=mark.name,
            score=format_percent(opening.score),
        )
        rules = [wording.rules_summary(moves.rules)] * bool(moves.rules.draw_rules)
        won, lost = results.wins_for(mark), results.wins_for(mark.other)
        self.name.setText(name)
        self.results.setText(join_facts([wording.results(won, results.draws, lost), *rules]))
        self.button.setAccessibleDescription(name)


class OpeningsCard(QFrame):
    study_requested = Signal(object)  # Opening

    def __init__(self) -> None:
        super().__init__()
        set_kind(self, "card")
        self.rows = [_OpeningRow(self) for _row in range(_OPENINGS)]
        title = Label(lambda: _("The openings in which you score worst"), scale=1.1, bold=True)
        self.setLayout(column(title, *self.rows, margin=12))

    def show_openings(self, openings: list[Opening]) -> None:
        for place, each in enumerate(self.rows):
            each.setVisible(place < len(openings))
            if place < len(openings):
                each.show_opening(openings[place])
        self.setVisible(bool(openings))
