"""What the coach says during a game: a hint, or "Look again?"."""

from collections.abc import Callable

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.pictures import Picture, picture_of
from uttt_qt.coach.plain import plain
from uttt_qt.i18n import _
from uttt_qt.play.live_game import LiveGame
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.coach_card import CoachCard


class AdviceCard(CoachCard):
    def __init__(self, settings: SettingsStore, focus_board: Callable[[], object]) -> None:
        super().__init__(settings)
        self._focus_board = focus_board
        self.picture: Picture | None = None
        self.is_asking = False

    def show_advice(self, live: LiveGame) -> None:
        is_in_view = not (live.pause or live.model.is_looking_back)
        held = live.look_again.held if is_in_view else None
        hint, names = live.hints.hint if is_in_view else None, live.lineup.shown_names
        was_asking, self.is_asking = self.is_asking, held is not None
        if was_asking and not held:
            self._focus_board()
        if held:
            reason, self.picture = held
            choices = [
                (_("Choose again"), live.look_again.choose_again),
                (_("Play it"), live.look_again.play_it),
            ]
            title = _("Look again?")
            self.explain(
                plain(reason, names), self.picture, kind="notice", title=title, choices=choices
            )
            if not was_asking:
                self.buttons[0].setFocus()
        elif hint:
            self.picture = picture_of(live.game.position, hint.reason)
            said, details = plain(hint.reason, names), coach_words.hint(hint)
            self.explain(said, self.picture, details, kind="hint", title=_("Hint"))
        else:
            self.picture = None
            self.explain()
