"""Shows how far the first launch has come with compiling the engine."""

from PySide6.QtWidgets import QFrame, QProgressBar

from uttt_qt.i18n import _
from uttt_qt.play.engine_jobs import EngineService, EngineState
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, em, name_for_readers, row


def _note() -> str:
    return _("Preparing the computer opponent, only this once. Two people can play meanwhile.")


class CompileBanner(QFrame):
    def __init__(self, engine: EngineService) -> None:
        super().__init__()
        self._engine = engine
        self.text = Label(_note, "muted", scale=0.9)
        self.bar = QProgressBar(maximum=100, value=0, textVisible=False)
        self.bar.setFixedSize(em(8), em(0.6))
        name_for_readers(self.bar, _note)
        self.setLayout(row(self.text, self.bar, grow=self.text, margin=(12, 3, 12, 5)))
        engine.compiled.connect(self._show_share)
        engine.state_changed.connect(self._follow_engine)
        self.hide()

    def _show_share(self, share: float) -> None:
        self.bar.setValue(round(100 * share))

    def _follow_engine(self) -> None:
        self.setVisible(self._engine.state is EngineState.COMPILING)
        if self.isVisible():
            announce(self, _note())
