"""The puzzles' screen: the set and what it is about, the board, and the puzzle's panel."""

from collections.abc import Callable

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.puzzles.choice import Source, Topic
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.reasons import Why
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.rules import Move
from uttt_qt.session.practice import SET_SIZE, Practice
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.pacer import Pacer
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import ActionButton
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.dots import Dots
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import LineLabel, column, em, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.puzzles.panel import PuzzlePanel
from uttt_qt.ui.screens.screen import Section


class PuzzleScreen(BoardScreen):
    section = Section.LEARN

    def __init__(self, practice: Practice, services: Services, actions: Actions) -> None:
        super().__init__(services.settings)
        self.practice, self._services = practice, services
        self.dots, self.player = (
            Dots(SET_SIZE, is_chosen_from=False),
            LineLabel("muted", centred=True),
        )
        self.topics = Choices(lambda: _("Kind of puzzle"))
        self.notice = Banner()
        self.panel = PuzzlePanel(practice, services.settings)
        self.topics.setMinimumWidth(em(6))
        who = row(self.dots, self.player, grow=self.player)
        self.sheet_button = ActionButton(actions.save_puzzles, "icon", "export")
        topics = row(self.topics, self.sheet_button, spacing=5, grow=self.topics)
        side = column(who, topics, self.notice, self.panel, spacing=6)
        side.setStretchFactor(self.panel, 1)
        self.lay_out(side)
        self._pacer = Pacer(self.board, services, practice)

        self.board.chosen.connect(self._choose)
        self.panel.board_wanted.connect(self.board.take_focus)
        self.topics.activated.connect(lambda place: practice.choose_topic([*self._topics][place]))
        practice.changed.connect(self._follow_practice)
        self.panel.done.connect(self.go_back)
        services.players.changed.connect(self._follow_player)
        follow_appearance(self, self._follow_practice)

    @property
    def hint(self) -> Callable[[], object] | None:
        return self.panel.hint if self.practice.can_hint else None

    @property
    def state(self) -> BoardState | None:
        """What is copied or saved is the puzzle, never its answer."""
        problem = self.practice.problem
        return BoardState(position=problem.position) if problem else super().state

    def enter(self) -> None:
        self._services.engine.warm_up()
        self.practice.resume()
        self._pacer.follow()
        self.refresh()
        super().enter()

    def leave(self) -> None:
        self.practice.rest()
        self._pacer.stop()

    def escape(self) -> None:
        if not self.panel.close_line():
            self.go_back()

    def refresh(self) -> None:
        panel, topics = self.panel, self._topics
        panel.refresh()
        self.board.show_state(panel.state, panel.takes_moves)
        if panel.heading != self.heading.text():
            announce(self, panel.heading)
        self.heading.setText(panel.heading)
        results = self.practice.results
        name = _("{number} of {total}", number=min(SET_SIZE, len(results) + 1), total=SET_SIZE)
        self.dots.show_steps(
            SET_SIZE, len(results), [n for n, won in enumerate(results) if won], name
        )
        self.player.setText(self._services.player.shown_name)
        self.topics.show_choices([*topics.values()], [*topics].index(self.practice.topic))
        self.refreshed.emit()

    @property
    def _topics(self) -> dict[Topic, str]:
        topics: dict[Topic, str] = {Source.ALL: _("All puzzles"), Source.OWN: _("My own mistakes")}
        if isinstance(kind := self.practice.topic, Why):
            topics[kind] = coach_words.kind_name(kind)
        return topics | {theme: puzzle_words.theme_name(theme) for theme in PuzzleTheme}

    def _follow_practice(self) -> None:
        self.notice.show_message("")
        self.refresh()

    def _follow_player(self) -> None:
        if self.isVisible():
            if self._services.player.id != self.practice.player:
                self.practice.resume()
            self.refresh()

    def _choose(self, move: Move) -> None:
        if not self.panel.takes_moves:
            self.panel.dismiss()
        elif cause := wording.why_illegal(self.panel.state.position, move):
            self.notice.show_message(cause)
            player.play(Sound.REFUSED, self._services.settings.values)
        else:
            self.panel.choose(move)
