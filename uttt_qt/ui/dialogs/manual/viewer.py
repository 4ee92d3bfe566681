"""The manual's window: contents, search, and one page at a time."""

from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextDocument, QTextOption
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from uttt_qt.i18n import _
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.painting import board_image
from uttt_qt.ui.dialogs.manual.content import manual_pages
from uttt_qt.ui.dialogs.manual.pages import Block, Diagram, ManualPage, Term
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import column, em, fit_to_screen, row, set_kind

_DIAGRAM_PIXELS = 300


class ManualViewer(QDialog):
    def __init__(self, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._actions = actions
        self._pages: list[ManualPage] = []
        self.search = QLineEdit(clearButtonEnabled=True)
        self.contents = QListWidget()
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_kind(self.contents, "list")
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(14)
        side = column(
            self.search, self.contents, Button(lambda: _("Close"), self.close, "", "check")
        )
        self.setLayout(row(side, self.page, spacing=12, margin=12, grow=self.page))
        fit_to_screen(self, em(42), em(31))
        self.search.textChanged.connect(self._filter)
        self.contents.currentRowChanged.connect(self._render)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        follow_appearance(self, self._reload)

    def show_page(self, name: str) -> None:
        self.search.clear()
        self.contents.setCurrentRow([page.name for page in self._pages].index(name))
        self.contents.setFocus()
        self.show()
        self.raise_()
        self.activateWindow()

    def _reload(self) -> None:
        current = max(0, self.contents.currentRow())
        self.setWindowTitle(_("How to play"))
        self.search.setPlaceholderText(_("Search"))
        self.search.setAccessibleName(_("Search"))
        self.contents.setAccessibleName(_("Contents"))
        self._pages = manual_pages(self._actions)
        self.contents.clear()
        self.contents.addItems([page.title for page in self._pages])
        self.contents.setMinimumWidth(self.contents.sizeHintForColumn(0) + em(2))
        self.contents.setMaximumWidth(self.contents.minimumWidth())
        self.search.setMaximumWidth(self.contents.minimumWidth())
        self.contents.setCurrentRow(current)
        self._filter()

    def _filter(self) -> None:
        words = self.search.text().casefold().split()
        found = [
            i for i, page in enumerate(self._pages) if all(w in page.text.casefold() for w in words)
        ]
        for index in range(len(self._pages)):
            self.contents.setRowHidden(index, index not in found)
        best = [i for i in found if " ".join(words) in self._pages[i].text.casefold()] or found
        if self.contents.currentRow() not in best:
            self.contents.setCurrentRow(best[0] if best else -1)
        self._render()

    def _render(self) -> None:
        number = self.contents.currentRow()
        page = self._pages[number] if number >= 0 else ManualPage("", _("Nothing found"), [])
        document = self.page.document()
        option = QTextOption()
        option.setTextDirection(self.layoutDirection())
        document.setDefaultTextOption(option)
        self.page.setAccessibleName(page.title)
        body = "".join(self._html(block) for block in page.blocks)
        self.page.setHtml(f"<h2>{escape(page.title)}</h2>{body}")
        self._highlight()

    def _html(self, block: Block) -> str:
        paragraph = '<p style="line-height: 125%; margin-top: {}px">{}</p>'
        if isinstance(block, Term):
            return f'<h4 style="margin-bottom: 0">{escape(block.name)}</h4>' + paragraph.format(
                2, escape(block.text)
            )
        if isinstance(block, Diagram):
            address, ratio = f"diagram:{block.name}-{theme().name}", self.devicePixelRatioF()
            image = board_image(block.state, theme(), round(_DIAGRAM_PIXELS * ratio))
            image.setDevicePixelRatio(ratio)
            self.page.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(address), image
            )
            picture = (
                f'<img src="{address}" width="{_DIAGRAM_PIXELS}" alt="{escape(block.caption)}">'
            )
            figure = f"{picture}<br>{escape(block.caption)}"
            return f'<p align="center" style="color: {theme().muted}">{figure}</p>'
        return paragraph.format(8, escape(block))

    def _highlight(self) -> None:
        marks = []
        for word in self.search.text().split():
            cursor = self.page.document().find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(theme().tint(theme().o, 0.3))
                marks.append(mark)
                cursor = self.page.document().find(word, cursor)
        self.page.setExtraSelections(marks)
