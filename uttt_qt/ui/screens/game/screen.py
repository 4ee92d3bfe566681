"""The screen on which a game is played."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Rewritten
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import Table
from uttt_qt.play.referee import Act, Pause
from uttt_qt.rules import Game, Move, Step
from uttt_qt.session.workspace import Desk
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.board.state import look_at_cursor
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner, Choice
from uttt_qt.ui.kit.buttons import ActionButton, ButtonRow
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import CENTRE, STRETCH, Label, card, column, em, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.game import messages
from uttt_qt.ui.screens.game.countdown import Countdown, seconds_left
from uttt_qt.ui.screens.game.delivery_card import DeliveryCard
from uttt_qt.ui.screens.game.pause_card import PauseCard
from uttt_qt.ui.screens.game.player_card import PlayerCard
from uttt_qt.ui.screens.game.result_card import ResultCard, is_won_here

_TOOLS = {
    Act.UNDO: "undo",
    Act.REDO: "redo",
    Act.HINT: "hint",
    Act.PAUSE: "pause",
    Act.DRAW: "draw",
    Act.SWAP_SIDES: "swap",
    Act.RESIGN: "resign",
}


class GameScreen(BoardScreen):
    failed = Signal(object)  # Exception
    level_requested = Signal(object)  # Level

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk.services.settings)
        self._desk, self._settings, self._actions = desk, desk.services.settings, actions
        self._is_in_front = False
        self.cards = (PlayerCard(), PlayerCard())
        self.facts = Label(kind="muted", scale=0.86, centred=True)
        self.status, self.message, self.result = Banner(), Banner(), ResultCard()
        self.last_move = Label()
        self.last_move.setMinimumHeight(em(2))
        self.last_move.setAlignment(self.last_move.alignment() & ~CENTRE)
        self._last_move_title = Label(lambda: _("Last move"), "muted", scale=0.86)
        self._last_move_card = card(
            column(self._last_move_title, self.last_move, spacing=1), margin=11
        )
        self.moves, self.countdown = MoveList(), Countdown()
        short = {Act.DRAW: lambda: _("Draw"), Act.SWAP_SIDES: lambda: _("Swap")}
        self.tools = {
            act: ActionButton(actions.for_acts[act], "tool", icon, short.get(act))
            for act, icon in _TOOLS.items()
        }
        self._tool_row = ButtonRow(list(self.tools.values()), spacing=5)
        self.pause_card, self.delivery = PauseCard(actions), DeliveryCard(actions)
        self.board.setLayout(column(STRETCH, row(STRETCH, self.pause_card, STRETCH), STRETCH))

        cards = (*self.cards, self.facts, self.status, self.result, self.delivery, self.message)
        panel = column(*cards, self._last_move_card, self.moves, STRETCH, spacing=6)
        panel.setStretchFactor(self.moves, 1000)
        self.lay_out(panel, self._tool_row, self.countdown)

        self.board.chosen.connect(self._choose)
        self.moves.count_chosen.connect(lambda count: self._table.model.look_at(count))
        desk.table_changed.connect(self._attach)
        desk.services.history.changed.connect(self._follow_history)
        self._attach()
        live(self, self.refresh)

    @property
    def table(self) -> Table | None:
        return self._desk.table

    @property
    def model(self) -> GameModel | None:
        return self.table.model if self.table else None

    @property
    def _table(self) -> Table:
        assert self.table
        return self.table

    def enter(self) -> None:
        self._is_in_front = True
        self._table.referee.interrupt(Pause.AWAY, False)
        self.refresh()
        super().enter()

    def leave(self) -> None:
        self._is_in_front = False
        if self.table:
            self.table.referee.interrupt(Pause.AWAY)

    def arrange(self) -> None:
        super().arrange()
        self._show_what_fits()

    def refresh(self) -> None:
        if not (table := self.table):
            return
        model, game, is_paused = table.model, table.game, table.pause is not None
        hint = None if model.is_looking_back else table.hints.hint
        look = replace(
            look_at_cursor(model),
            ring=hint.move if hint else None,
            covered=is_paused,
            coordinates=model.is_looking_back or hint is not None,
        )
        self.board.show_look(look, interactive=table.awaits_click and not model.is_looking_back)
        self.heading.setText(messages.heading(table))
        for person, player_card in enumerate(self.cards):
            player_card.show_player(table, person)
        shown = min(model.cursor.depth, len(game.steps))
        self.moves.show_game(*((Game(game.start), 0) if is_paused else (game, shown)))
        self.refreshed.emit()
        self._show_words(table)
        self._show_tools(table)
        self._show_clock()
        if self.countdown.isHidden() == bool(game.rules.turn_seconds):
            self.countdown.setVisible(bool(game.rules.turn_seconds))
            self.arrange()
        self._show_what_fits()

    def _show_words(self, table: Table) -> None:
        asked, outcome = messages.question(table), table.game.outcome
        self.pause_card.show_pause(table)
        self.status.show_message(*asked)
        self.delivery.show_delivery(table.referee.delivery)
        if outcome and not table.model.is_looking_back:
            self.result.show_result(outcome, table, self._next_steps())
        else:
            self.result.hide()
        self.message.show_message(*messages.remark(table, asked))
        self.last_move.setText(messages.last_move(table))

    def _show_tools(self, table: Table) -> None:
        allowed, offered = table.allowed, table.referee.offered
        # A tool that is seldom of use takes another's place, or comes only when it is.
        seldom = (
            Act.DRAW | Act.SWAP_SIDES | Act.REDO.where(offered & Act.PAUSE | allowed & Act.DRAW)
        )
        shown = offered & (allowed | ~seldom) & ~Act.RESIGN.where(allowed & Act.SWAP_SIDES)
        shown &= ~Act.DRAW.where(table.notices.suggests_draw)
        if table.game.outcome:
            shown &= allowed
        for act, tool in self.tools.items():
            tool.setVisible(act in shown)
        self.tools[Act.PAUSE].set_icon("start" if table.pause else "pause")
        self._tool_row.arrange()

    def _show_what_fits(self) -> None:
        """In a low window, what is new takes the place of what can be looked up."""
        is_roomy, is_over = self.height() > em(29), not self.result.isHidden()
        has_news = not all(c.isHidden() for c in (self.status, self.message, self.delivery))
        if table := self.table:
            draws = _("Draws: {count}", count=table.score.tally.draws)
            rated = [] if is_over else messages.rated_or_not(table)
            rules = " · ".join([wording.rules_summary(table.game.rules), *rated])
            facts = f"{messages.score_label(table)}\n{rules}"
            self.facts.setText(facts if is_roomy else " · ".join([draws, *rated]))
        self.facts.setVisible(is_roomy or not has_news)
        is_crowded = is_over and (has_news or not self.result.buttons[-1].isHidden())
        self._tool_row.setVisible(is_roomy or not is_crowded)
        self.result.set_roomy(is_roomy)
        self.delivery.set_roomy(is_roomy)
        self._last_move_title.setVisible(is_roomy)
        self._last_move_card.setVisible(
            bool(self.last_move.text()) and not is_over and (is_roomy or not has_news)
        )
        is_asking = self.delivery.has_trouble or not self.status.text.isHidden()
        needs_room = is_over or (is_asking and not is_roomy)
        self.moves.setVisible(self.height() > em(33) or not needs_room)
        self.moves.set_roomy(is_roomy)

    def _next_steps(self) -> list[Choice]:
        actions, played = self._actions, self._table.lineup.second.level
        steps: list[Choice] = [(_("Rematch"), actions.rematch.trigger, "rematch")]
        if played and (level := self._table.rater.next_level):
            name, play = wording.level_name(level), lambda: self.level_requested.emit(level)
            if level.number > played.number:
                steps.insert(0, (_("Move up: {level}", level=name), play, "up"))
            else:
                steps.insert(0, (_("Next game: {level}", level=name), play, "start"))
        elif self._table.rater.is_struggling:
            steps.insert(0, (_("Try a few puzzles"), actions.puzzles.trigger, "puzzles"))
        if self._table.game.steps:
            steps.append((_("Review"), actions.review.trigger, "review"))
        return [*steps, (_("New game"), actions.new_game.trigger, "add")]

    def _attach(self) -> None:
        if table := self.table:
            table.events.listen(self._hear)
            table.clock.ticked.connect(self._show_clock)
            table.clock.warned.connect(self._warn_of_time)
            self.refresh()
            if self._is_in_front:
                self.board.take_focus()

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played):
            self._say_move(event.step)
        elif isinstance(event, EngineFailed):
            self.failed.emit(event.error)
        # While another screen is in front, the coach may have taken the cursor anywhere.
        if self._is_in_front:
            self.refresh()
            if isinstance(event, Began):
                self.board.take_focus()
            if isinstance(event, Played) and not self._table.model.is_looking_back:
                self.board.animate(event.step)
            if isinstance(event, Played | Rewritten):
                self._celebrate()

    def _follow_history(self) -> None:
        if self._is_in_front and self.table:
            self.result.rating.show_game(self.table)

    def _celebrate(self) -> None:
        outcome = self._table.game.outcome
        self.result.confetti.stop()
        if (
            outcome
            and is_won_here(outcome, self._table.lineup)
            and self._settings.values.animations
        ):
            self.result.confetti.start()

    def _choose(self, move: Move) -> None:
        if self._table.model.is_looking_back:
            self._table.model.look_at_tip()
        else:
            self._table.click(move)

    def _say_move(self, step: Step) -> None:
        if isinstance(step.event, Move):
            name = self._table.lineup.shown_names[step.mover]
            said = [_("{name}: {move}", name=name, move=wording.move_name(step.event))]
            if step.won_board is not None:
                said.append(_("board won by {mark}", mark=step.mover.name))
            announce(self.board, ". ".join([*said, messages.heading(self._table)]))

    def _show_clock(self) -> None:
        if self.table:
            self.countdown.show_time(self.table.clock, self.table.game.position.turn)

    def _warn_of_time(self) -> None:
        announce(self.board, seconds_left(self._table.clock.remaining))
