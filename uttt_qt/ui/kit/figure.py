"""A large figure with a few words under it."""

from PySide6.QtWidgets import QFrame

from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, column, set_kind


class Figure(QFrame):
    def __init__(self, kind: str, scale: float, centred: bool = False) -> None:
        super().__init__()
        set_kind(self, kind)
        self.value = LineLabel(scale=scale, bold=True, centred=centred)
        self.caption = Label(kind="muted", scale=0.86, centred=centred)
        self._column = column(self.value, self.caption, STRETCH, spacing=0)
        self._column.setContentsMargins(*((4, 5, 4, 6) if centred else (14, 9, 8, 10)))
        self.setLayout(self._column)

    def show_figure(self, value: str, caption: str, kind: str = "") -> None:
        set_kind(self.value, kind)
        self.value.setText(value)
        self.caption.setText(caption)
        self.setAccessibleName(f"{caption}: {value}")
