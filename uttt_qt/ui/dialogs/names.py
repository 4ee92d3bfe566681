"""Asks for a player's name: a new player's, or another for one who has it wrong or has none."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from uttt_qt.errors import PlayerError
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import LONGEST_NAME, clean_name
from uttt_qt.players.people import Player
from uttt_qt.ui.kit.question import ask
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, column, em, holder


def _ask_for_name(
    parent: QWidget,
    words: tuple[str, str, str],
    check: Callable[[str], object],
    take: Callable[[str], object],
    *more: QWidget,
) -> QLineEdit:
    """`words` are the title, the text and the answer. `check` raises if a name cannot be had."""
    field = QLineEdit(maxLength=LONGEST_NAME, placeholderText=_("Name"))
    field.setAccessibleName(_("Name"))
    trouble = Label(kind="error", scale=0.92)
    trouble.setMinimumHeight(em(2))
    answers = [(words[2], lambda: take(clean_name(field.text()))), (_("Back"), None)]
    extra = holder(column(field, *more, trouble, spacing=4))
    question = ask(parent.window(), words[0], words[1], answers, icon="people", extra=extra)

    def follow(text: str) -> None:
        trouble.setText("")
        try:
            if clean_name(text):
                check(text)
        except PlayerError as error:
            trouble.setText(str(error))
            announce(trouble, str(error))
        question.buttons[0].setEnabled(bool(clean_name(text)) and not trouble.text())

    field.textChanged.connect(follow)
    follow("")
    field.setFocus()
    return field


def ask_for_new_player(
    parent: QWidget,
    services: Services,
    then: Callable[[str], object],
    newcomer: Player | None = None,
) -> None:
    """`then` gets the name. Whoever has played as the nameless `newcomer` may keep those games."""
    store = services.players
    claim = None
    if newcomer and newcomer.is_nameless and services.roster.has_played(newcomer):
        claim = QCheckBox(_("I have played as {name}", name=newcomer.shown_name))

    def check(text: str) -> None:
        """To type a hidden player's name brings them back."""
        known = store.people.named(text)
        store.people.checked_name(text, known if known and known.is_hidden else None)

    def add(name: str) -> None:
        if newcomer and claim and claim.isChecked():
            store.merge(newcomer, store.welcome(name))
        then(store.welcome(name).name)

    text = _("Each player has their own scores, rating and progress.")
    words = (_("New player"), text, _("Add the player"))
    _ask_for_name(parent, words, check, add, *filter(None, [claim]))


def ask_to_rename(parent: QWidget, services: Services, player: Player) -> None:
    store = services.players
    title = _("Your name") if player.is_nameless else _("Rename {name}", name=player.shown_name)
    field = _ask_for_name(
        parent,
        (title, _("The rating, games and puzzles stay."), _("Take this name")),
        lambda text: store.people.checked_name(text, player),
        lambda name: store.rename(player, name),
    )
    field.setText("" if player.is_nameless else player.name)
    field.selectAll()
