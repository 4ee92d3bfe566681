"""Analysis: the engine's view of a position, and the player's own lines and notes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLineEdit

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.play.tree_editor import TreeEditor, tidy_note
from uttt_qt.players.lineup import clean_line
from uttt_qt.rules import Mark, Move, UtttError
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.symmetry import twins
from uttt_qt.session.drill import lines_to_drill
from uttt_qt.session.study import Study
from uttt_qt.storage.game_file import TITLE_TAG
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.state import state_with_drawings
from uttt_qt.ui.board.tree_view import TreeView
from uttt_qt.ui.dialogs.questions import side_answers
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow, MenuButton
from uttt_qt.ui.kit.question import ask, confirm, warn
from uttt_qt.ui.kit.widgets import column, em, name_for_readers, row
from uttt_qt.ui.screens.study.best_lines import FEW_LINES, note_of
from uttt_qt.ui.screens.study.engine_card import EngineCard
from uttt_qt.ui.screens.study.explorer_card import ExplorerCard
from uttt_qt.ui.screens.study.note_row import NoteBox, SignPicker
from uttt_qt.ui.screens.study.panel import StudyPanel

_LONGEST_TITLE = 120


class AnalysisPanel(StudyPanel):
    play_requested = Signal(object)  # Position
    copy_requested = Signal()
    new_requested = Signal()
    drill_requested = Signal(object)  # Mark

    def __init__(self, study: Study, actions: Actions) -> None:
        super().__init__()
        self._study = study
        self.title = QLineEdit(maxLength=_LONGEST_TITLE)
        self.note, self.sign = NoteBox(), SignPicker()
        name_for_readers(self.title, lambda: _("Title"))
        self.engine, self.offer, self.tree = EngineCard(study), Banner(), TreeView()
        self.explorer = ExplorerCard(study)
        self.drill_button = Button(lambda: _("Drill these lines"), self._ask_for_drill)
        self.share_button = MenuButton(
            lambda: _("Share"),
            "",
            [actions.save_pdf, actions.save_picture, actions.save_copy],
            [actions.copy_notes, actions.copy_position, actions.copy_picture],
        )
        self.promote = self._action(lambda: _("Promote this line"), self._promote)
        self.delete = self._action(
            lambda: _("Delete from this move on"), lambda: self._editor.delete()
        )
        self.delete.setShortcut(QKeySequence.StandardKey.Delete)
        self.play = self._action(lambda: _("Play from here"), self._play)
        self.add_title = self._action(lambda: _("Add a title"), self._ask_for_title)
        self.start_new = self._action(lambda: _("New analysis"), self.new_requested.emit)
        self.more_button = MenuButton(
            lambda: _("More"),
            "",
            [self.promote, self.delete],
            [self.play, actions.edit_position],
            [self.add_title, self.start_new],
        )
        layout = column(
            self.engine,
            self.explorer,
            self.offer,
            self.title,
            self.tree,
            row(self.note, self.sign, spacing=5, grow=self.note),
            ButtonRow([self.drill_button, self.share_button], spacing=6),
            spacing=5,
            grow=self.tree,
        )
        layout.setStretchFactor(self.explorer, 2)
        self.setLayout(layout)
        self.set_roomy(True)
        follow_appearance(self, lambda: self.title.setPlaceholderText(_("Title")))
        self.title.textEdited.connect(
            lambda text: study.model.set_label(TITLE_TAG, clean_line(text))
        )
        self.note.textChanged.connect(self._change_note)
        self.sign.chosen.connect(lambda sign: self._editor.set_sign(sign))

    def _action(self, words: Words, do: Callable[[], object]) -> QAction:
        """Its shortcut works only while this panel is on show."""
        action = QAction(self)
        action.triggered.connect(lambda: do())
        follow_appearance(action, lambda: action.setText(words()))
        self.addAction(action)
        return action

    @property
    def _editor(self) -> TreeEditor:
        return self._study.editor

    @property
    def is_typing(self) -> bool:
        return self.title.hasFocus() or self.note.hasFocus()

    def set_roomy(self, is_roomy: bool, is_tall: bool = False) -> None:
        self.note.setFixedHeight(em(3.6 if is_tall else 1.9))
        self.explorer.set_roomy(is_roomy)
        self._is_roomy = is_roomy
        self._show_offer()

    def choose(self, move: Move) -> None:
        self._editor.try_move(move)

    def refresh(self) -> None:
        model, lines, editor = self._study.model, self._study.analysis.lines, self._editor
        node = model.cursor.node
        position, outcome = node.position, node.outcome
        self.state, self.takes_moves = (
            replace(state_with_drawings(node), coordinates=True),
            outcome is None,
        )
        if outcome:
            self.heading = wording.result_heading(outcome.winner.name if outcome.winner else None)
        else:
            self.heading = wording.turn_heading(position.turn.name, position.required)
        if lines:
            groups = {move: group for group in twins(position).values() for move in group}
            notes = {
                twin: note_of(line.score, position.turn)
                for line in (
                    lines if self.explorer.best.all_button.isChecked() else lines[:FEW_LINES]
                )
                for twin in groups.get(line.move, ())
            }
            self.state = replace(self.state, notes=notes, ring=lines[0].move)
        elif outside := self._study.outside.lines:
            self.state = replace(self.state, ring=outside[0].moves[0])
        self.engine.refresh()
        self.explorer.refresh()
        self.tree.show_model(model)
        self._show_offer()
        self._show_notes()
        self.promote.setEnabled(editor.can_promote)
        self.delete.setEnabled(editor.can_delete)
        self.play.setEnabled(outcome is None)
        self.drill_button.setEnabled(model.tree.size > 0)

    def _show_notes(self) -> None:
        """A field that says what the model has is left alone, or typing would be disturbed."""
        model, can_annotate = self._study.model, self._editor.can_annotate
        node, title = model.cursor.node, clean_line(model.tags.get(TITLE_TAG, ""))
        if clean_line(self.title.text()) != title[:_LONGEST_TITLE]:
            self.title.setText(title)
        self.title.setVisible(bool(title) or self.title.hasFocus())
        self.add_title.setVisible(not title)
        text = take_drawings(node.comment)[0]
        if take_drawings(tidy_note(self.note.toPlainText()))[0] != text:
            self.note.show_note(text)
        self.note.setEnabled(can_annotate)
        self.sign.show_signs(node.signs)
        self.sign.setEnabled(can_annotate and node.step is not None)

    def _show_offer(self) -> None:
        editor = self._editor
        if editor.is_previewing:
            keep = (_("Add this line"), lambda: self._changing(editor.keep_preview), "add")
            leave = (_("Leave it"), editor.end_preview, "close")
            self.offer.show_message(self._previewed_line(), "hint", choices=[keep, leave])
        elif editor.has_just_deleted:
            undo = (
                _("Bring back the deleted line"),
                lambda: self._changing(editor.undo),
                "undo",
            )
            self.offer.show_message("", choices=[undo])
        else:
            self.offer.show_message("")
        self.explorer.setVisible(self._is_roomy or self.offer.isHidden())

    def _previewed_line(self) -> str:
        """With brackets round the move that is on the board."""
        here = self._study.model.cursor.node
        moves = (
            f"[{node.step.event}]" if node is here else str(node.step.event)
            for node in self._editor.previewed
            if node.step
        )
        return "  ".join(moves).replace("-", "\u2011")

    def _changing(self, change: Callable[[], None]) -> None:
        try:
            change()
        except UtttError as error:
            warn(self, _("The line could not be added."), str(error))

    def _change_note(self) -> None:
        try:
            self._editor.set_comment(self.note.toPlainText())
        except UtttError as error:
            self._show_notes()
            warn(self, _("This note is too long."), str(error))

    def _promote(self) -> None:
        if not self._editor.promoting_changes_the_game:
            self._editor.promote()
            return
        text = _("A game stays as it was played. In a copy, this line can become the main one.")
        copy = (_("Make a copy"), self.copy_requested.emit)
        confirm(self, _("Promote this line"), text, copy, _("Back"))

    def _ask_for_drill(self) -> None:
        tree, side = self._study.model.tree, self.explorer.sides.marks
        marks = [mark for mark in dict.fromkeys([*side, *Mark]) if lines_to_drill(tree, mark)]
        text = _(
            "The app plays the other side, and you play your own moves from memory. "
            "Your moves that are marked with a question mark are left out."
        )
        answers = side_answers(marks, self.drill_requested.emit)
        ask(self, _("Drill these lines"), text, answers, icon="learn")

    def _ask_for_title(self) -> None:
        self.title.show()
        self.title.setFocus()

    def _play(self) -> None:
        self.play_requested.emit(self._study.model.cursor.node.position)
