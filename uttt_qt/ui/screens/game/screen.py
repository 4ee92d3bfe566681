"""The screen on which a game is played."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Rewritten
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.turn_loop import Pause
from uttt_qt.players.level_names import level_name
from uttt_qt.players.tournament import TOURNAMENT_TAG
from uttt_qt.rules import Game, Move, Step
from uttt_qt.rules.game import may_end_as_draw
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.board.state import state_at_cursor
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner, Choice
from uttt_qt.ui.kit.buttons import ActionButton, Button, ButtonRow
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, holder, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.game import card_texts
from uttt_qt.ui.screens.game.advice_card import AdviceCard
from uttt_qt.ui.screens.game.countdown import Countdown, seconds_left
from uttt_qt.ui.screens.game.delivery_card import DeliveryCard
from uttt_qt.ui.screens.game.pause_card import PauseCard
from uttt_qt.ui.screens.game.player_card import PlayerCard
from uttt_qt.ui.screens.game.result_card import ResultCard, is_won_here

_TOOLS = {
    PlayerAction.UNDO: "undo",
    PlayerAction.HINT: "hint",
    PlayerAction.DRAW: "draw",
    PlayerAction.SWAP_SIDES: "swap",
    PlayerAction.RESIGN: "resign",
}


class GameScreen(BoardScreen):
    failed = Signal(object)  # Exception
    level_requested = Signal(object)  # Level
    tournament_requested = Signal(str)  # its id

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace.services.settings)
        self._workspace, self._settings = workspace, workspace.services.settings
        self._actions = actions
        self.cards = (PlayerCard(), PlayerCard())
        self.facts = Label(kind="muted", scale=0.86, centred=True)
        self.status, self.message, self.result = Banner(), Banner(), ResultCard()
        self.advice = AdviceCard(self._settings, self.board.take_focus)
        self.last_move, self.rules = Label(scale=0.92), Label(kind="muted", scale=0.86)
        self.moves, self.countdown = MoveList(), Countdown()
        self.moves_button = Button(lambda: _("Moves"), self._fold_moves, "fold")
        self.moves_button.setCheckable(True)
        self._details = holder(column(self.last_move, self.moves, self.rules, grow=self.moves))
        self.pause_button = ActionButton(actions.pause, "bare", "pause")
        short = {PlayerAction.DRAW: lambda: _("Draw"), PlayerAction.SWAP_SIDES: lambda: _("Swap")}
        self.tools = {
            action: ActionButton(actions.for_game[action], "tool", icon, short.get(action))
            for action, icon in _TOOLS.items()
        }
        self._tool_row = ButtonRow(list(self.tools.values()), spacing=5)
        self.pause_card, self.delivery = PauseCard(actions), DeliveryCard(actions)
        self.board.setLayout(column(STRETCH, row(STRETCH, self.pause_card, STRETCH), STRETCH))

        cards = (
            *self.cards,
            self.facts,
            self.advice,
            self.status,
            self.result,
            self.delivery,
            self.message,
        )
        panel = column(*cards, self.moves_button, self._details, STRETCH, spacing=6)
        panel.setStretchFactor(self._details, 1000)
        self.lay_out(panel, self._tool_row, self.countdown, self.pause_button)

        self.board.chosen.connect(self._choose)
        self.moves.count_chosen.connect(lambda count: self._live_game.model.look_at(count))
        workspace.live_game_changed.connect(self._attach)
        workspace.services.history.changed.connect(self._follow_history)
        self._attach()
        follow_appearance(self, self.refresh)

    @property
    def live_game(self) -> LiveGame | None:
        return self._workspace.live_game

    @property
    def model(self) -> GameModel | None:
        return self.live_game.model if self.live_game else None

    @property
    def _live_game(self) -> LiveGame:
        assert self.live_game
        return self.live_game

    def enter(self) -> None:
        self._live_game.referee.interrupt(Pause.AWAY, False)
        self.refresh()
        super().enter()

    def leave(self) -> None:
        if self.live_game:
            self.live_game.referee.interrupt(Pause.AWAY)

    def go_back(self) -> None:
        if tag := self._live_game.model.tags.get(TOURNAMENT_TAG):
            self.tournament_requested.emit(tag.partition(" ")[0])
        else:
            super().go_back()

    def escape(self) -> None:
        """It never leaves the game."""
        if self.advice.is_asking:
            self._live_game.look_again.choose_again()

    def arrange(self) -> None:
        super().arrange()
        self._show_what_fits()

    def refresh(self) -> None:
        if not (live := self.live_game):
            return
        model, game, is_paused = live.model, live.game, live.pause is not None
        self.advice.show_advice(live)
        picture = self.advice.picture
        state = replace(
            state_at_cursor(model),
            picture=picture,
            ring=picture.right if picture else None,
            covered=is_paused,
            coordinates=model.is_looking_back or self.advice.shows_details,
        )
        self.board.show_state(state, interactive=live.awaits_click and not model.is_looking_back)
        for person, player_card in enumerate(self.cards):
            player_card.show_player(live, person)
        shown = min(model.cursor.depth, len(game.steps))
        self.moves.show_game(*((Game(game.start), 0) if is_paused else (game, shown)))
        self.refreshed.emit()
        self._show_words(live)
        self._show_tools(live)
        self._show_clock()
        if self.countdown.isHidden() == bool(game.rules.turn_seconds):
            self.countdown.setVisible(bool(game.rules.turn_seconds))
            self.arrange()
        self._show_what_fits()

    def _show_words(self, live: LiveGame) -> None:
        asked, outcome = card_texts.question(live), live.game.outcome
        self.pause_card.show_pause(live)
        self.status.show_message(*asked)
        delivery = live.referee.delivery
        # Once the friend has the end too, the result says all there is to say.
        is_done = outcome and delivery and not (delivery.message or delivery.why)
        self.delivery.show_delivery(None if is_done else delivery)
        # A rematch that waits for an answer is the next step, and takes the result's place.
        if outcome and not (live.model.is_looking_back or asked.choices):
            self.result.show_result(outcome, live, self._next_steps())
            self.heading.setText(wording.lineup_title(*live.lineup.shown_pair))
        else:
            self.result.hide()
            self.heading.setText(card_texts.heading(live))
        self.message.show_message(*card_texts.remark(live, asked))
        self.last_move.show_text(card_texts.last_move(live))
        self.rules.setText(card_texts.rules(live))
        self.facts.setText(card_texts.facts(live))

    def _show_tools(self, live: LiveGame) -> None:
        """Three at most. The Game menu has the others."""
        allowed, offered = live.allowed, live.referee.offered
        is_stuck = may_end_as_draw(live.game) and not live.notices.suggests_draw
        third = allowed & (PlayerAction.DRAW if is_stuck else PlayerAction.SWAP_SIDES)
        shown = PlayerAction.UNDO | PlayerAction.HINT | (third or PlayerAction.RESIGN)
        shown &= allowed if live.game.outcome else offered
        for action, tool in self.tools.items():
            tool.setVisible(action in shown)
        self._tool_row.arrange()
        self.pause_button.setVisible(PlayerAction.PAUSE in allowed and self.pause_card.isHidden())

    def _fold_moves(self) -> None:
        self._settings.update(show_moves=self.moves_button.isChecked())
        self._show_what_fits()

    def _show_what_fits(self) -> None:
        """In a low window, what is new takes the place of what can be looked up."""
        is_roomy, is_over = self.height() > em(29), not self.result.isHidden()
        news = (self.advice, self.status, self.message, self.delivery)
        has_news = not all(card.isHidden() for card in news)
        self.facts.setVisible(is_roomy or not has_news)
        is_crowded = is_over and (has_news or not self.result.buttons[-1].isHidden())
        self._tool_row.setVisible(is_roomy or not is_crowded)
        self.result.set_roomy(is_roomy)
        self.delivery.set_roomy(is_roomy)
        is_asking = self.delivery.has_trouble or self.advice.picture or self.status.text.text()
        has_room = self.height() > em(33) or not (is_over or (is_asking and not is_roomy))
        is_open = self._settings.values.show_moves
        self.moves_button.setVisible(has_room)
        self.moves_button.setChecked(is_open)
        self.moves_button.set_icon("down" if is_open else "forward")
        self._details.setVisible(has_room and is_open)
        self.moves.set_roomy(is_roomy)

    def _next_steps(self) -> list[Choice]:
        """Advice comes last, so that the other buttons stay where they are from game to game."""
        actions, live = self._actions, self._live_game
        steps: list[Choice] = [(_("Rematch"), actions.rematch.trigger, "rematch")]
        if live.game.steps:
            steps.append((_("Review"), actions.review.trigger, "review"))
        if TOURNAMENT_TAG in live.model.tags:
            return [(_("Back to the tournament"), self.go_back, "trophy"), *steps[1:]]
        steps.append((_("New game"), actions.new_game.trigger, "add"))
        if (played := live.lineup.second.level) and (level := live.rater.next_level):
            name, play = level_name(level), lambda: self.level_requested.emit(level)
            if level.number > played.number:
                steps.append((_("Move up: {level}", level=name), play, "up"))
            else:
                steps.append((_("Next game: {level}", level=name), play, "start"))
        elif live.rater.is_struggling:
            steps.append((_("Try a few puzzles"), actions.puzzles.trigger, "puzzles"))
        return steps

    def _attach(self) -> None:
        if live := self.live_game:
            live.events.listen(self._hear)
            for clock in live.loop.clocks:
                clock.ticked.connect(self._show_clock)
                clock.warned.connect(self._warn_of_time)
            self.refresh()
            if self.is_in_front:
                self.board.take_focus()

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played):
            self._say_move(event.step)
        elif isinstance(event, EngineFailed):
            self.failed.emit(event.error)
        # While another screen is in front, the coach may have taken the cursor anywhere.
        if self.is_in_front:
            self.refresh()
            if isinstance(event, Began):
                self.board.take_focus()
            if isinstance(event, Played) and not self._live_game.model.is_looking_back:
                self.board.animate(event.step)
            if isinstance(event, Played | Rewritten):
                self._celebrate()

    def _follow_history(self) -> None:
        if self.is_in_front and self.live_game:
            self.result.rating.show_game(self.live_game)

    def _celebrate(self) -> None:
        outcome = self._live_game.game.outcome
        self.result.confetti.stop()
        if (
            outcome
            and is_won_here(outcome, self._live_game.lineup)
            and self._settings.values.animations
        ):
            self.result.confetti.start()

    def _choose(self, move: Move) -> None:
        if self._live_game.model.is_looking_back:
            self._live_game.model.look_at_tip()
        else:
            self._live_game.click(move)

    def _say_move(self, step: Step) -> None:
        if isinstance(step.event, Move):
            name = self._live_game.lineup.shown_names[step.mover]
            said = [_("{name}: {move}", name=name, move=wording.move_name(step.event))]
            if step.won_board is not None:
                said.append(_("board won by {mark}", mark=step.mover.name))
            announce(self.board, ". ".join([*said, card_texts.heading(self._live_game)]))

    def _show_clock(self) -> None:
        if live := self.live_game:
            self.countdown.show_time(live.clock, live.game.position.turn)
            for person, player_card in enumerate(self.cards):
                player_card.show_time(live, person)

    def _warn_of_time(self) -> None:
        left = (clock.remaining for clock in self._live_game.loop.clocks if clock.total)
        announce(self.board, seconds_left(min(left, default=0)))
