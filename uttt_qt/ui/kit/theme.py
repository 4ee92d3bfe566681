"""The light and dark colours, and the style sheet made from them."""

from string import Template
from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette

from uttt_qt.rules import Mark
from uttt_qt.system.assets import RESOURCES

# With four of the theme's own, the colours that a player can have.
_PEOPLE = {
    "light": ("#7A35C4", "#B3267A", "#0A7189", "#7A6200"),
    "dark": ("#C9A2FF", "#FF94D0", "#5FD0E8", "#E5CB5A"),
}


class Theme(NamedTuple):
    name: str
    window: str
    card: str
    line: str
    grid: str
    text: str
    muted: str
    x: str
    o: str
    hint: str
    danger: str

    @property
    def faint(self) -> QColor:
        """For what is switched off."""
        return self.tint(self.muted, 0.6)

    def mark(self, mark: Mark) -> QColor:
        return QColor(self.x if mark is Mark.X else self.o)

    def person(self, colour: int) -> QColor:
        others = _PEOPLE[self.name]
        return QColor((self.x, self.o, self.hint, *others[:3], self.danger, others[3])[colour])

    def tint(self, colour: QColor | str, strength: float) -> QColor:
        """The card's colour with some of another mixed in."""
        base, other = QColor(self.card), QColor(colour)
        channels = (QColor.redF, QColor.greenF, QColor.blueF)
        red, green, blue = (c(base) + (c(other) - c(base)) * strength for c in channels)
        return QColor.fromRgbF(red, green, blue)

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(QColor(self.card), QColor(self.window))
        for colour, roles in (
            (self.window, (role.Window, role.AlternateBase)),
            (self.card, (role.Base, role.Button, role.ToolTipBase, role.HighlightedText)),
            (self.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
            (self.muted, (role.PlaceholderText,)),
            (self.x, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
            (self.line, (role.Mid, role.Midlight)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.faint)
        return palette

    def style_sheet(self) -> str:
        mixed = {
            "hover": self.tint(self.x, 0.08),
            "selected": self.tint(self.x, 0.16),
            "hint_tint": self.tint(self.hint, 0.14),
            "warning_tint": self.tint(self.o, 0.14),
            "danger_tint": self.tint(self.danger, 0.14),
            "faint": self.faint,
            "chosen": self.tint(self.x, 0.11),
            "track": self.tint(self.muted, 0.14),
            "x_hover": QColor(self.x).darker(112),
        }
        values = self._asdict() | {name: colour.name() for name, colour in mixed.items()}
        template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
        return template.substitute(values, icons=(RESOURCES / "icons").as_posix())


LIGHT = Theme(
    name="light",
    window="#F4F5F8",
    card="#FFFFFF",
    line="#DDE1E9",
    grid="#8B95A8",
    text="#1B2130",
    muted="#5C667A",
    x="#1F63D6",
    o="#C2500F",
    hint="#0B8060",
    danger="#C62839",
)
DARK = Theme(
    name="dark",
    window="#12151C",
    card="#1D222D",
    line="#313949",
    grid="#667289",
    text="#ECEFF5",
    muted="#9AA4B8",
    x="#6FA8FF",
    o="#FFA45C",
    hint="#4FD6AC",
    danger="#FF7A88",
)
