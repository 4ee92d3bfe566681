"""Says, on any other screen, that the game with a friend cannot wait."""

from uttt_qt.i18n import _
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.shell.navigator import Navigator


class FriendBanner(Banner):
    def __init__(self, workspace: Workspace, navigator: Navigator) -> None:
        super().__init__(is_wide=True)
        self._workspace, self._navigator = workspace, navigator
        navigator.changed.connect(self._refresh)
        workspace.live_game_changed.connect(self._refresh)
        workspace.game_event.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _refresh(self) -> None:
        live, text = self._workspace.live_game, ""
        if live and live.lineup.second.is_remote and not self._navigator.current.live_game:
            # The start screen says so itself.
            prompt = None if self._navigator.current is self._navigator.start else live.prompt
            if prompt and prompt.choices and prompt.is_question:
                text = prompt.text
            elif live.loop.is_timed and not live.game.outcome:
                name = live.lineup.shown_pair[1]
                text = _("The clock is running in your game against {name}.", name=name)
        back = (_("Back to the game"), self._navigator.show_game, "start")
        self.show_message(text, choices=[back] if text else [])
