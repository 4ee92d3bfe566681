"""The game in play, as the window sees it: its document, its turn loop, its referee and listeners."""

from functools import partial

from uttt_qt import wording
from uttt_qt.errors import excerpt
from uttt_qt.i18n import _
from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import Began, Channel, Refused
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.hints import Hints
from uttt_qt.play.notices import Notices
from uttt_qt.play.rater import Rater
from uttt_qt.play.referee import HELPS, Pause, PlayerAction, Prompt, Referee
from uttt_qt.play.scoreboard import Scoreboard
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import TurnLoop
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Game, Mark, Move
from uttt_qt.system.owned import AppOwned


class LiveGame(AppOwned):
    """It outlasts a game: a rematch is the next document, with the same listeners."""

    def __init__(self, services: Services, document: GameDocument, referee: Referee) -> None:
        super().__init__()
        self.services, self.referee = services, referee
        self.events = Channel()
        self._take_up(document)
        self.loop = TurnLoop(self)
        self.clock = self.loop.clock
        self.score, self.hints, self.notices = Scoreboard(self), Hints(self), Notices(self)
        self.rater = Rater(self)
        self.rater.follow(document)
        referee.take_charge(self)
        services.engine.state_changed.connect(self._follow_engine)
        services.library.changed.connect(self._follow_library)
        self.events.emit(Began())

    @property
    def model(self) -> GameModel:
        return self.document.model

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def lineup(self) -> Lineup:
        return self.model.lineup

    @property
    def allowed(self) -> PlayerAction:
        return self.referee.allowed

    @property
    def pause(self) -> Pause | None:
        """The most telling reason why the game stands still, if it does."""
        if self.game.outcome:
            return None
        return next((cause for cause in Pause if cause in self.loop.pauses), None)

    @property
    def is_in_progress(self) -> bool:
        """Whether leaving would leave a game, or a friend, waiting."""
        return bool(self.game.steps or self.lineup.second.is_remote) and not self.game.outcome

    @property
    def awaits_click(self) -> bool:
        turn = self.loop.turn
        is_ours = turn is not None and self.lineup.seat(turn.mark).is_local_human
        return is_ours and not self.referee.is_deciding

    @property
    def resigning_mark(self) -> Mark:
        lineup = self.lineup
        return self.game.position.turn if lineup.second.is_local_human else lineup.first_mark

    @property
    def prompt(self) -> Prompt | None:
        second = self.lineup.second
        if self.loop.has_failed:
            again = (_("Try again"), self.loop.hand_over)
            return Prompt(_("The computer could not finish thinking."), [again])
        if second.opponent and not second.level and not self.game.outcome:
            return Prompt(
                _(
                    "This version of the app does not have this game’s opponent: {name}.",
                    name=excerpt(second.opponent),
                )
            )
        return self.referee.prompt

    def click(self, move: Move) -> None:
        turn, position = self.loop.turn, self.game.position
        self.clock.check()
        if turn != self.loop.turn or self.loop.is_deaf or self.pause:
            return
        if not (turn and self.awaits_click):
            self.events.emit(Refused(self._why_not_now))
        elif move in position.legal_moves:
            self.loop.answer(turn, move)
        else:
            self.events.emit(Refused(partial(wording.why_illegal, position, move)))

    def request(self, action: PlayerAction) -> None:
        """Ask for something. Nothing happens unless the game allows it."""
        if action not in self.allowed:
            return
        if action in HELPS:
            self.model.note_help(HELPS[action])
        if action is PlayerAction.HINT:
            self.model.look_at_tip()
            self.hints.ask()
        else:
            self.referee.request(action)

    def go_on_with(self, document: GameDocument) -> None:
        """Start another game between the same players."""
        self._put_down()
        self._take_up(document)
        self.rater.follow(document)
        self.events.emit(Began())

    def close(self) -> None:
        self.services.engine.state_changed.disconnect(self._follow_engine)
        self.services.library.changed.disconnect(self._follow_library)
        self.events.close()
        self.referee.close()
        self.loop.stop()
        self.hints.stop()
        self._put_down()
        self.deleteLater()

    def _take_up(self, document: GameDocument) -> None:
        self.document = document
        document.hold()
        document.model.events.listen(self.events.emit)

    def _put_down(self) -> None:
        self.model.events.ignore(self.events.emit)
        self.model.events.ignore(self.rater.record)
        self.document.release()

    def _follow_engine(self) -> None:
        self.loop.run_clock()

    def _follow_library(self) -> None:
        self.score.recount()

    def _why_not_now(self) -> str:
        if self.game.outcome:
            return _("The game is over.")
        name = self.lineup.seat(self.game.position.turn).shown_name
        return _("Wait for {name} to move.", name=name)
