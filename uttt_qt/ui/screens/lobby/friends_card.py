"""The games with friends that are going on, and the friends who can be challenged."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget

from uttt_qt import wording
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _, join_facts
from uttt_qt.session.friends import FriendRow, Friends
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.question import confirm, warn
from uttt_qt.ui.kit.widgets import Label, column, name_for_readers, row, scaled_font, set_kind
from uttt_qt.ui.screens.lobby.parts import Card

_MOST_ROWS_IN_VIEW = 4


def _text(entry: FriendRow) -> str:
    summary = entry.summary
    said = [summary.friend if entry.is_idle else summary.summary]
    if entry.is_idle or any(entry.score.wins) or entry.score.draws:
        said += wording.score_of_games(entry.score)
    return join_facts(said)


class FriendsCard(Card):
    chosen = Signal(object)  # Path
    challenged = Signal(str)  # a friend's id

    def __init__(self, friends: Friends) -> None:
        super().__init__()
        self._friends = friends
        self._rows: list[FriendRow] = []
        self._shown: list[tuple[str, str]] = []
        self.list = QListWidget()
        set_kind(self.list, "list")
        name_for_readers(self.list, lambda: _("Your friends"))
        self.open_button = Button(None, self._open, "", "start")
        self.remove_button = Button(lambda: _("Remove"), self._ask_to_remove, "link")
        self.list.itemActivated.connect(self._open)
        self.list.currentRowChanged.connect(self._name_buttons)
        title = Label(lambda: _("Your friends"), scale=1.14, bold=True)
        self.fill(column(row(title, self.remove_button, self.open_button, grow=title), self.list))

    def refresh(self, is_wanted: bool) -> None:
        picked = self._picked if self.isVisible() else None
        rows = self._rows = self._friends.rows if is_wanted else []
        self.setVisible(bool(rows))
        topics, texts = [each.summary.state.topic for each in rows], [*map(_text, rows)]
        # Two games with one friend are told apart by their length.
        texts = [
            join_facts([text, _("Moves: {count}", count=len(each.summary.state.events))])
            if texts.count(text) > 1
            else text
            for text, each in zip(texts, rows, strict=True)
        ]
        if (shown := list(zip(topics, texts, strict=True))) != self._shown:
            self._shown, topic = shown, picked.summary.state.topic if picked else ""
            self.list.clear()
            self.list.addItems(texts)
            for place, each in enumerate(rows):
                self.list.item(place).setFont(scaled_font(bold=each.summary.is_pressing))
            self.list.setCurrentRow(topics.index(topic) if topic in topics else 0)
            self.list.ensurePolished()
            height = min(len(rows), _MOST_ROWS_IN_VIEW) * self.list.sizeHintForRow(0)
            self.list.setFixedHeight(height + 2 * self.list.frameWidth() + 2)
        self._name_buttons()

    @property
    def _picked(self) -> FriendRow | None:
        place = self.list.currentRow()
        return self._rows[place] if 0 <= place < len(self._rows) else None

    def _name_buttons(self) -> None:
        if picked := self._picked:
            state = picked.summary.state
            self.open_button.setText(_("Challenge") if picked.is_idle else _("Continue"))
            self.remove_button.setVisible(state.is_paired and not state.is_closed)

    def _open(self) -> None:
        if (picked := self._picked) and picked.is_idle:
            self.challenged.emit(picked.summary.state.friend)
        elif picked:
            self.chosen.emit(picked.summary.path)

    def _ask_to_remove(self) -> None:
        if not (picked := self._picked):
            return
        friend = picked.summary.state.friend
        said = [_("They can no longer challenge you. Your games are kept.")]
        if self._friends.has_unfinished_game(friend):
            said.append(_("You resign any game that is not finished."))
        title = _("Remove {name} from your friends?", name=picked.summary.friend)
        remove = (_("Remove"), lambda: self._remove(friend))
        confirm(self, title, " ".join(said), remove, _("Back"), is_destructive=True)

    def _remove(self, friend: str) -> None:
        try:
            self._friends.remove(friend)
        except UtttError as error:
            warn(self, _("Remove"), str(error))
