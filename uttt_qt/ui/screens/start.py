"""The first screen: continue a game, or choose an opponent and play."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.i18n import _
from uttt_qt.model.desk import Desk
from uttt_qt.play.jobs import EngineState
from uttt_qt.rules import Record
from uttt_qt.rules.game import next_number
from uttt_qt.storage.library import Stored
from uttt_qt.storage.lineup import Lineup, Starter, human_seat
from uttt_qt.storage.settings import Opponent
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.art import Logo
from uttt_qt.ui.kit.controls import LanguagePicker, theme_picker
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    Button,
    Label,
    LineLabel,
    Scroller,
    Segments,
    card,
    column,
    em,
    holder,
    row,
)
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.shell.actions import ActionButton, Actions


class StartScreen(Screen):
    play_requested = Signal()
    join_requested = Signal()
    continue_requested = Signal(object)  # Path

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk, services = desk, desk.services
        self._services, self._settings = services, services.settings
        self._unfinished: Stored | None = None
        self._damaged = ""
        self.language, self.theme = LanguagePicker(self._settings), theme_picker(self._settings)
        self.note = Label(kind="muted", scale=0.92, centred=True)
        links = (actions.manual, actions.library, actions.news)
        self._logo = Logo(em(5))
        tagline = Label(
            lambda: _("The cell you pick is the board they play in next."), "muted", centred=True
        )
        middle = holder(
            column(
                row(STRETCH, self._logo, STRETCH),
                Label(wording.app_name, scale=2.2, bold=True, centred=True),
                tagline,
                self._tutorial_card(actions),
                self._continue_card(),
                self._play_card(actions),
                row(STRETCH, *(ActionButton(action, "link") for action in links), STRETCH),
                self.note,
            )
        )
        self._middle = middle
        tagline.setContentsMargins(0, 0, 0, 8)
        top = row(STRETCH, self.language, self.theme)
        page = column(top, STRETCH, row(STRETCH, middle, STRETCH), STRETCH, spacing=0, margin=10)
        self.setLayout(column(Scroller(page)))
        self._settings.changed.connect(self._refresh)
        services.engine.state_changed.connect(self._refresh)
        live(self, self._refresh)

    def enter(self) -> None:
        library = self._services.library
        library.changed.connect(self._offer)
        library.indexer.watch(True)
        self._offer()
        (self.continue_button if self._unfinished else self.play_button).setFocus()

    def leave(self) -> None:
        library = self._services.library
        library.changed.disconnect(self._offer)
        library.indexer.watch(False)

    def _offer(self) -> None:
        self._unfinished, self._damaged = self._desk.game_to_continue()
        self._refresh()

    def _continue(self) -> None:
        if self._unfinished:
            self.continue_requested.emit(self._unfinished.path)

    def resizeEvent(self, _event: object) -> None:
        side = em(5) if self.height() > em(38) else em(2.6)
        self._logo.setFixedSize(side, side)

    def _tutorial_card(self, actions: Actions) -> QWidget:
        self.tutorial_button = ActionButton(actions.tutorial, "")
        self.dismiss_button = Button(
            lambda: _("No, thanks"), lambda: self._settings.update(offer_tutorial=False), "tool"
        )
        layout = row(
            Label(lambda: _("New here? Learn the game in two minutes.")),
            self.tutorial_button,
            self.dismiss_button,
        )
        layout.setStretch(0, 1)
        self.tutorial_card = card(layout, "hint")
        return self.tutorial_card

    def _continue_card(self) -> QWidget:
        self.continue_title, self._continue_facts = (
            LineLabel(bold=True),
            LineLabel("muted", scale=0.92),
        )
        self.continue_button = Button(lambda: _("Continue"), self._continue)
        layout = row(
            column(self.continue_title, self._continue_facts, spacing=2), self.continue_button
        )
        layout.setStretch(0, 1)
        self.continue_card = card(layout)
        return self.continue_card

    def _play_card(self, actions: Actions) -> QWidget:
        self.opponent = Segments(
            lambda: _("Opponent"),
            {
                Opponent.COMPUTER: lambda: _("Computer"),
                Opponent.HUMAN: lambda: _("Two players"),
                Opponent.NETWORK: lambda: _("Network"),
            },
        )
        self.level = Segments(
            lambda: _("Level"), {level: partial(wording.level_name, level) for level in Level}
        )
        self.starter = Segments(
            lambda: _("Who starts"), {s: partial(self._starter_name, s) for s in Starter}
        )
        for setting, segments in self._segments.items():
            segments.chosen.connect(partial(self._save, setting))
        self._about_opponent = Label(kind="muted", scale=0.92, centred=True)
        self.rules = Label(kind="muted")
        rules_row = row(self.rules, ActionButton(actions.options, "link"))
        rules_row.setStretch(0, 1)
        self.play_button = Button(None, self.play_requested.emit, "primary")
        self.join_button = Button(lambda: _("Join a game"), self.join_requested.emit)
        for button in (self.play_button, self.join_button):
            button.setMinimumHeight(em(2.5))
        buttons = row(self.play_button, self.join_button)
        return card(
            column(
                self.opponent,
                self.level,
                self._about_opponent,
                self.starter,
                rules_row,
                buttons,
                spacing=6,
            ),
            margin=16,
        )

    @property
    def _segments(self) -> dict[str, Segments]:
        return {"opponent": self.opponent, "level": self.level, "starter": self.starter}

    def _save(self, setting: str, value: object) -> None:
        self._settings.update(**{setting: value})

    def _starter_name(self, starter: Starter) -> str:
        saved = self._settings.values
        if starter is Starter.RANDOM:
            return _("Random")
        if saved.opponent is Opponent.HUMAN:
            seat = (
                human_seat(saved.player1, 1)
                if starter is Starter.PLAYER1
                else human_seat(saved.player2, 2)
            )
            name = self.fontMetrics().elidedText(
                seat.shown_name, Qt.TextElideMode.ElideRight, em(6)
            )
            return _("{name} starts", name=name.replace("&", "&&"))
        if starter is Starter.PLAYER1:
            return _("I start (X)")
        return _("Computer starts") if saved.opponent is Opponent.COMPUTER else _("Guest starts")

    def _refresh(self) -> None:
        saved = self._settings.values
        for setting, segments in self._segments.items():
            segments.select(getattr(saved, setting))
        for starter, button in self.starter.buttons.items():
            button.setText(self._starter_name(starter))
        self.level.setVisible(saved.opponent is Opponent.COMPUTER)
        summaries = {
            Opponent.COMPUTER: wording.level_summary(saved.level),
            Opponent.HUMAN: _("Take turns on this machine."),
            Opponent.NETWORK: _("Play a friend who has this app. One hosts, the other joins."),
        }
        self._about_opponent.setText(summaries[saved.opponent])
        self.rules.setText(wording.rules_summary(saved.rules))
        is_network = saved.opponent is Opponent.NETWORK
        self.play_button.setText(_("Host a game") if is_network else _("Play"))
        self.join_button.setVisible(is_network)
        self.tutorial_card.setVisible(saved.offer_tutorial and not self._unfinished)
        self.continue_card.setVisible(self._unfinished is not None)
        if self._unfinished:
            self._describe(self._unfinished.record)
        notes = [wording.damaged_note(self._damaged)] if self._damaged else []
        if self._services.engine.state is EngineState.COMPILING:
            notes.append(wording.compiling_note())
        self.note.show_text("\n".join(notes))
        self._middle.setFixedWidth(
            max(em(29), self.level.sizeHint().width() + 40, self.starter.sizeHint().width() + 40)
        )

    def _describe(self, record: Record) -> None:
        lineup, game = Lineup.from_tags(record.tags), record.game
        names = (lineup.first.shown_name, lineup.second.shown_name)
        self.continue_title.setText(wording.lineup_title(*names, lineup.second.level))
        name = lineup.seat(game.position.turn).shown_name
        number = next_number(game.steps[-1] if game.steps else None, game.position.turn)
        self._continue_facts.setText(_("Move {number}, {name} to play", number=number, name=name))
