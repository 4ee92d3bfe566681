"""What the engine makes of a position, and its switch."""

from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.players.lineup import clean_name
from uttt_qt.session.study import Study
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import LineLabel, column, em, row, set_kind
from uttt_qt.ui.screens.study.best_lines import outside_note
from uttt_qt.ui.screens.study.chances_bar import ChancesBar


class EngineCard(QFrame):
    def __init__(self, study: Study) -> None:
        super().__init__()
        set_kind(self, "card")
        self._study = study
        self.chances, self.effort = ChancesBar(), LineLabel("muted", scale=0.86)
        self.switch, self.which = Toggle(lambda: _("Engine")), Choices(lambda: _("Which engine"))
        self.which.setMinimumWidth(em(5))
        foot = row(self.effort, self.switch, margin=(4, 0, 0, 0), grow=self.effort)
        self.setLayout(column(self.chances, foot, self.which, spacing=2, margin=(7, 2, 7, 5)))
        self.switch.clicked.connect(study.switch_engine)
        self.which.activated.connect(lambda place: study.choose_engine(bool(place)))

    def refresh(self) -> None:
        study, node = self._study, self._study.model.cursor.node
        is_on, program = study.services.settings.values.engine_is_on, study.services.engines.chosen
        effort, depth = "", 0
        if evaluation := study.analysis.evaluation:
            self.chances.show_score(evaluation.best.score, node.position.turn)
            if not evaluation.best.score.proven:
                effort = _("Thinking…") if study.analysis.is_endless else _("From the book")
                depth = evaluation.depth
        elif lines := study.outside.lines:
            self.chances.show_text(outside_note(lines[0], node.position.turn).spoken or " ")
            depth = lines[0].depth
        else:
            self.chances.show_text(wording.ending(node.outcome) if node.outcome else _("Thinking…"))
        self.chances.setVisible(is_on)
        self.chances.shares.setVisible(not study.uses_outside)
        self.effort.setText(_("Depth {depth}", depth=depth) if depth else effort)
        self.switch.setChecked(is_on)
        self.which.setVisible(is_on and program is not None)
        if program:
            self.which.show_choices(
                [_("This app’s engine"), clean_name(program.name)], study.uses_outside
            )
