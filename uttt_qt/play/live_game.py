"""The game in play, as the window sees it: its turn loop, its referee and its listeners."""

from functools import partial

from uttt_qt import wording
from uttt_qt.errors import excerpt
from uttt_qt.i18n import _
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import Began, Refused, Updated
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.hints import Hints
from uttt_qt.play.look_again import LookAgain
from uttt_qt.play.notices import Notices
from uttt_qt.play.rater import Rater
from uttt_qt.play.referee import HELPS, PlayerAction, Prompt, Referee
from uttt_qt.play.scoreboard import Scoreboard
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause, TurnLoop
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Game, Move
from uttt_qt.system.owned import AppOwned


class LiveGame(AppOwned):
    """It outlasts a game: a rematch is the next document, with the same listeners."""

    def __init__(self, services: Services, document: GameDocument, referee: Referee) -> None:
        super().__init__()
        self.services, self.referee = services, referee
        current = self.current = CurrentGame(document)
        self.events = current.events
        self.loop = TurnLoop(current, services, referee.submit, referee.lose_on_time, self)
        self.clock = self.loop.clock
        self.score = Scoreboard(current, services)
        self.notices = Notices(current)
        self.hints = Hints(current, services.engine, self.loop, self.notices)
        self.look_again = LookAgain(current, services, self.loop)
        self.rater = Rater(current, services, self.notices)
        referee.take_charge(current, self.loop, self.notices, services)
        services.engine.state_changed.connect(self._follow_engine)
        services.library.changed.connect(self._follow_library)
        services.players.changed.connect(self._follow_players)
        services.engines.changed.connect(self._follow_engines)
        self.events.emit(Began())

    @property
    def document(self) -> GameDocument:
        return self.current.document

    @property
    def model(self) -> GameModel:
        return self.current.model

    @property
    def game(self) -> Game:
        return self.current.game

    @property
    def lineup(self) -> Lineup:
        return self.current.lineup

    @property
    def is_in_progress(self) -> bool:
        return self.current.is_in_progress

    @property
    def pause(self) -> Pause | None:
        return self.loop.pause

    @property
    def allowed(self) -> PlayerAction:
        return self.referee.allowed

    @property
    def awaits_click(self) -> bool:
        return self.referee.awaits_click

    @property
    def prompt(self) -> Prompt | None:
        second = self.lineup.second
        if self.loop.has_failed:
            again = (_("Try again"), self.loop.hand_over)
            return Prompt(_("The computer could not finish thinking."), [again])
        if second.is_outside_engine:
            if not (self.services.program_of(second) or self.game.outcome):
                return Prompt(
                    _(
                        "To go on with this game, choose its engine in the options: {name}.",
                        name=second.shown_name,
                    )
                )
        elif second.opponent and not second.level and not self.game.outcome:
            return Prompt(
                _(
                    "This version of the app does not have this game’s opponent: {name}.",
                    name=excerpt(second.opponent),
                )
            )
        return self.referee.prompt

    def click(self, move: Move) -> None:
        turn, position = self.loop.turn, self.game.position
        self.loop.check_clocks()
        if turn != self.loop.turn or self.loop.is_deaf or self.pause:
            return
        if not (turn and self.awaits_click):
            self.events.emit(Refused(self._why_not_now))
        elif move not in position.legal_moves:
            self.events.emit(Refused(partial(wording.why_illegal, position, move)))
        elif not self.look_again.holds_back(move):
            self.loop.answer(turn, move)

    def request(self, action: PlayerAction) -> None:
        """Ask for something. Nothing happens unless the game allows it."""
        if action not in self.allowed:
            return
        if action in HELPS:
            self.model.note_help(HELPS[action])
        if action is PlayerAction.HINT:
            self.model.look_at_tip()
            self.look_again.choose_again()
            self.hints.ask()
        else:
            self.referee.request(action)

    def close(self) -> None:
        self.services.engine.state_changed.disconnect(self._follow_engine)
        self.services.library.changed.disconnect(self._follow_library)
        self.services.players.changed.disconnect(self._follow_players)
        self.services.engines.changed.disconnect(self._follow_engines)
        self.loop.stop()
        self.events.close()
        self.referee.close()
        self.hints.stop()
        self.look_again.stop()
        self.rater.stop()
        self.current.release()
        self.deleteLater()

    def _follow_engine(self) -> None:
        self.loop.run_clock()

    def _follow_engines(self) -> None:
        if self.lineup.second.is_outside_engine:
            self.loop.hand_over()

    def _follow_library(self) -> None:
        self.score.recount()

    def _follow_players(self) -> None:
        self.model.lineup = self.services.players.people.current(self.lineup)
        self.events.emit(Updated())

    def _why_not_now(self) -> str:
        if self.game.outcome:
            return _("The game is over.")
        name = self.lineup.shown_names[self.game.position.turn]
        return _("Wait for {name} to move.", name=name)
