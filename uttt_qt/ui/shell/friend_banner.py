"""Says, on any other screen, that the game with a friend cannot wait."""

from uttt_qt.i18n import _
from uttt_qt.session.workspace import Desk
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.shell.navigator import Navigator


class FriendSign(Banner):
    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(is_wide=True)
        self._desk, self._navigator = desk, navigator

    def follow(self) -> None:
        """Once it has a parent: shown without one, it would be a window."""
        self._navigator.changed.connect(self._refresh)
        self._desk.table_changed.connect(self._attach)
        self._attach()
        live(self, self._refresh)

    def _attach(self) -> None:
        if table := self._desk.table:
            table.events.listen(lambda _event: self._refresh())
        self._refresh()

    def _refresh(self) -> None:
        table, text = self._desk.table, ""
        if table and table.lineup.second.is_remote and not self._navigator.current.table:
            if (prompt := table.prompt) and prompt.choices:
                text = prompt.text
            elif table.game.rules.turn_seconds and not table.game.outcome:
                name = table.lineup.second.shown_name
                text = _("The clock is running in your game against {name}.", name=name)
        back = (_("Back to the game"), self._navigator.show_game, "start")
        self.show_message(text, choices=[back] if text else [])
