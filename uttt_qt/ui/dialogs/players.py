"""The players of this machine: add, rename, colour, merge and hide them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.people import People, Player
from uttt_qt.session.progress import progress_of
from uttt_qt.ui.dialogs.look_again import LookAgainToggle
from uttt_qt.ui.dialogs.names import ask_for_new_player, ask_to_rename
from uttt_qt.ui.dialogs.questions import ask_for_whom
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.faces import face_icon
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    Label,
    column,
    em,
    fit_to_screen,
    name_for_readers,
    row,
    set_kind,
)


def _colour_names() -> list[str]:
    return [
        _("Blue"),
        _("Orange"),
        _("Green"),
        _("Purple"),
        _("Pink"),
        _("Teal"),
        _("Red"),
        _("Gold"),
    ]


class PlayersDialog(QDialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        super().__init__(parent)
        self._services, self._store = services, services.players
        self._players: list[Player] = []
        self.names = QListWidget()
        set_kind(self.names, "list")
        self.names.setIconSize(QSize(em(1.6), em(1.6)))
        name_for_readers(self.names, lambda: _("Players"))
        self.facts = Label(kind="muted", scale=0.92)
        self.colour = Choices(lambda: _("Colour"))
        self.rename_button = Button(lambda: _("Rename…"), self._rename, "", "edit")
        self.merge_button = Button(lambda: _("Merge…"), self._ask_to_merge, "", "people")
        self.hide_button = Button(None, self._hide)
        self.add_button = Button(lambda: _("New player…"), self._add, "", "add")
        self.close_button = Button(lambda: _("Close"), self.accept, "primary", "check")
        self.close_button.setDefault(True)
        about = Label(lambda: _("A hidden player keeps everything."), "muted", scale=0.92)
        tools = (self.rename_button, self.colour, self.merge_button, self.hide_button)
        self.look_again = LookAgainToggle(self._store)
        body = row(self.names, column(*tools, about, STRETCH, self.facts), spacing=12)
        for place in range(2):
            body.setStretch(place, 1)
        foot = row(self.add_button, STRETCH, self.close_button)
        self.setLayout(column(body, self.look_again, foot, spacing=8, margin=12))
        fit_to_screen(self, em(30), em(25))
        self.names.currentRowChanged.connect(self._show_chosen)
        self.colour.activated.connect(self._choose_colour)
        self._store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    @property
    def _chosen(self) -> Player:
        return self._players[max(0, self.names.currentRow())]

    def open_at(self, player: Player) -> None:
        self._show(player.id)
        self.names.setFocus()
        self.open()

    def _refresh(self) -> None:
        self.setWindowTitle(_("Players"))
        if self.isVisible():
            self._show(self._chosen.id)

    def _show(self, key: str) -> None:
        self._players = self._services.roster.everyone() or [self._services.player]
        chosen = self._store.people.get(key)
        with QSignalBlocker(self.names):
            self.names.clear()
            for player in self._players:
                name = player.shown_name
                name = _("{name} (hidden)", name=name) if player.is_hidden else name
                self.names.addItem(QListWidgetItem(face_icon(player.seat), name))
            self.names.setCurrentRow(self._players.index(chosen) if chosen in self._players else 0)
        self._show_chosen()

    def _show_chosen(self) -> None:
        player, services = self._chosen, self._services
        self.colour.show_choices(_colour_names(), player.colour)
        for colour in range(self.colour.count()):
            self.colour.setItemIcon(colour, face_icon(replace(player.seat, colour=colour)))
        self.look_again.show_player(player)
        self.merge_button.setEnabled(bool(self._others))
        self.hide_button.setEnabled(not player.is_nameless)
        self.hide_button.setText(_("Show again") if player.is_hidden else _("Hide"))
        facts = (
            wording.players_rating(services.history.results(player.id)),
            wording.results(*progress_of(services, player.id).total),
            _("Puzzles solved: {count}", count=services.practice.solved_count(player.id)),
        )
        self.facts.setText("\n".join(facts))

    @property
    def _others(self) -> list[Player]:
        return [each for each in self._players if each != self._chosen and not each.is_nameless]

    def _add(self) -> None:
        ask_for_new_player(self, self._services, lambda name: self._show(self._store.find(name).id))

    def _rename(self) -> None:
        ask_to_rename(self, self._services, self._chosen)

    def _choose_colour(self, colour: int) -> None:
        self._store.change(partial(People.change, key=self._chosen.id, colour=colour))

    def _hide(self) -> None:
        self._store.set_hidden(self._chosen, not self._chosen.is_hidden)

    def _ask_to_merge(self) -> None:
        player, others = self._chosen, self._others
        text = _(
            "All the games, scores and puzzles of {name} go to the player below, whose rating "
            "then counts them too. This cannot be undone.",
            name=player.shown_name,
        )
        words = (_("Merge {name} into which player?", name=player.shown_name), text, _("Merge"))
        names = [each.shown_name for each in others]
        ask_for_whom(self, words, names, lambda place: self._store.merge(player, others[place]))
