"""The online games that are going on, the most pressing first."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget

from uttt_qt.i18n import _
from uttt_qt.net.summary import OnlineSummary
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import Label, column, name_for_readers, row, scaled_font, set_kind
from uttt_qt.ui.screens.lobby.parts import Card

_MOST_ROWS_IN_VIEW = 4


class GamesCard(Card):
    chosen = Signal(object)  # Path

    def __init__(self) -> None:
        super().__init__()
        self._paths: list[Path] = []
        self._shown: list[str] = []
        self.games = QListWidget()
        set_kind(self.games, "list")
        name_for_readers(self.games, lambda: _("Your online games"))
        self.games.itemActivated.connect(self._open)
        self.open_button = Button(lambda: _("Continue"), self._open, "", "start")
        top = row(Label(lambda: _("Your online games"), scale=1.14, bold=True), self.open_button)
        top.setStretch(0, 1)
        self.fill(column(top, self.games))

    def show_games(self, summaries: list[OnlineSummary]) -> None:
        self.setVisible(bool(summaries))
        paths, texts = [each.path for each in summaries], [each.summary for each in summaries]
        # Friends without names are told apart by their invitations.
        texts = [
            f"{text} · {str(each.state.invitation)[:4]}" if texts.count(text) > 1 else text
            for text, each in zip(texts, summaries, strict=True)
        ]
        if (paths, texts) == (self._paths, self._shown):
            return
        is_picked = self._paths and self.games.hasFocus()
        picked = self._paths[self.games.currentRow()] if is_picked else None
        self._paths, self._shown = paths, texts
        self.games.clear()
        self.games.addItems(texts)
        for place, summary in enumerate(summaries):
            self.games.item(place).setFont(scaled_font(bold=summary.is_pressing))
        self.games.setCurrentRow(paths.index(picked) if picked in paths else 0)
        self.games.ensurePolished()
        rows = min(len(paths), _MOST_ROWS_IN_VIEW) * self.games.sizeHintForRow(0)
        self.games.setFixedHeight(rows + 2 * self.games.frameWidth() + 2)

    def _open(self) -> None:
        if self._paths:
            self.chosen.emit(self._paths[self.games.currentRow()])
