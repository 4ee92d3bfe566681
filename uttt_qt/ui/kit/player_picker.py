"""Picks who sits in a chair from the remembered names, or takes a new one."""

from PySide6.QtWidgets import QLineEdit, QWidget

from uttt_qt.i18n import Words, _
from uttt_qt.players.lineup import LONGEST_NAME, Seat, clean_name
from uttt_qt.storage.roster import Chair, known_players, seat_player, seated
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.controls import Dropdown
from uttt_qt.ui.kit.question import ask


def ask_for_name(parent: QWidget, store: SettingsStore, chair: Chair) -> None:
    field = QLineEdit(maxLength=LONGEST_NAME, placeholderText=_("Name"))
    field.setAccessibleName(_("Name"))
    question = ask(
        parent.window(),
        _("New player"),
        _("Each player has their own scores, rating and progress."),
        [(_("Add the player"), lambda: seat_player(store, chair, field.text())), (_("Back"), None)],
        icon="people",
        extra=field,
    )
    add = question.buttons[0]
    add.setEnabled(False)
    field.textChanged.connect(lambda text: add.setEnabled(bool(clean_name(text))))
    field.setFocus()


class PlayerPicker(Dropdown):
    def __init__(self, store: SettingsStore, chair: Chair, name: Words) -> None:
        def choices() -> dict[str | None, str]:
            names: dict[str | None, str]
            names = {name: Seat(name).shown_name for name in known_players(store.values)}
            return {**names, None: _("New player…")}

        self._chair: Chair = chair
        super().__init__(store, chair, name, choices)

    def _value(self) -> str:
        name = seated(self._store.values, self._chair).casefold()
        return next(each for each in known_players(self._store.values) if each.casefold() == name)

    def _choose(self, value: str | None) -> None:
        if value is None:
            self._show_value()
            ask_for_name(self, self._store, self._chair)
        else:
            seat_player(self._store, self._chair, value)
