"""The position editor: click marks onto the board, then analyse it or play from it."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Mark
from uttt_qt.session.position_editor import PositionEditor
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow, Segments
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.screen import Section


class PositionEditorScreen(BoardScreen):
    section = Section.ANALYSIS
    analysis_requested = Signal(object)  # Position
    play_requested = Signal(object)  # Position

    def __init__(self, editor: PositionEditor, settings: SettingsStore) -> None:
        super().__init__(settings)
        self.editor, self.message = editor, Banner()
        self.turn = Segments(lambda: _("Side to move"), {Mark.X: lambda: "X", Mark.O: lambda: "O"})
        self.required = Choices(lambda: _("Must play in"))
        self.clear_button = Button(lambda: _("Empty the board"), editor.clear, "", "delete")
        self.analyse_button = Button(
            lambda: _("Analyse"),
            lambda: self.analysis_requested.emit(editor.position),
            "primary",
            "analysis",
        )
        self.play_button = Button(
            lambda: _("Play from here"),
            lambda: self.play_requested.emit(editor.position),
            "",
            "start",
        )
        fields = column(
            Label(lambda: _("Click a cell for X, again for O, and again to empty it.")),
            Label(lambda: _("Side to move"), "muted", scale=0.86),
            self.turn,
            Label(lambda: _("Must play in"), "muted", scale=0.86),
            self.required,
            self.clear_button,
            spacing=5,
        )
        foot = ButtonRow([self.analyse_button, self.play_button])
        self.lay_out(column(card(fields), self.message, STRETCH, spacing=6), foot)
        self.board.chosen.connect(editor.cycle)
        self.turn.chosen.connect(editor.set_turn)
        self.required.activated.connect(
            lambda place: editor.set_required(place - 1 if place else None)
        )
        editor.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    @property
    def undo(self) -> Callable[[], object] | None:
        return self.editor.undo if self.editor.earlier else None

    def _refresh(self) -> None:
        editor, position, problem = self.editor, self.editor.position, self.editor.problem
        self.heading.setText(_("Set up a position"))
        self.board.show_for_editing(
            BoardState(position=position, outlined=not problem, coordinates=True, unveiled=True)
        )
        self.refreshed.emit()
        self.turn.select(position.turn)
        boards = [_("any open board"), *map(wording.board_name, range(9))]
        self.required.show_choices(
            boards, 0 if position.required is None else position.required + 1
        )
        for button in (self.analyse_button, self.play_button):
            button.setEnabled(not problem)
        if problem:
            self.message.show_message(problem)
        elif editor.needs_time_outs:
            self.message.show_message(
                _("The numbers of marks do not fit the side to move."), "card"
            )
        else:
            self.message.show_message("")
