"""The screen on which a game is played."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _
from uttt_qt.model.desk import Desk
from uttt_qt.play.events import EngineFailed, GameEvent, Played
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.jobs import EngineState
from uttt_qt.play.referee import Act, Pause
from uttt_qt.play.table import Table
from uttt_qt.rules import Game, Mark, Move, Step
from uttt_qt.ui.board.look import look_at_cursor
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import CENTRE, Label, column, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.player_card import PlayerCard, seconds_left
from uttt_qt.ui.shell.actions import ActionButton, Actions


class GameScreen(BoardScreen):
    failed = Signal(object)  # Exception

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk.services.settings)
        self._desk, self._services, self._actions = desk, desk.services, actions
        self._is_in_front = False
        self.cards = (PlayerCard(), PlayerCard())
        self.facts = Label(kind="muted", scale=0.92, centred=True)
        self.status, self.message = Banner(), Banner()
        self.moves = MoveList()
        tools = (actions.undo, actions.redo, actions.hint, actions.pause)
        self.tools = {action: ActionButton(action, "tool") for action in tools}
        links = (actions.swap_sides, actions.resign, actions.new_game)
        self.links = {action: ActionButton(action, "link") for action in links}
        self.resume_button = ActionButton(actions.pause, "primary")
        over_board = column(self.resume_button)
        over_board.setAlignment(self.resume_button, CENTRE)
        self.board.setLayout(over_board)

        panel = column(*self.cards, self.facts, self.status, self.message, self.moves)
        panel.setStretchFactor(self.moves, 1)
        panel.addLayout(row(*self.tools.values(), spacing=6))
        panel.addLayout(row(*self.links.values(), spacing=0))
        panel.setContentsMargins(0, self.home_button.height() + 7, 0, 0)
        self.lay_out(panel)

        self.board.chosen.connect(self._choose)
        self.moves.count_chosen.connect(lambda count: self._table.model.look_at(count))
        desk.table_changed.connect(self._attach)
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
        self.board.take_focus()

    def leave(self) -> None:
        self._is_in_front = False
        if self.table:
            self.table.referee.interrupt(Pause.AWAY)

    def _attach(self) -> None:
        if table := self.table:
            table.events.listen(self._hear)
            table.clock.ticked.connect(self._show_clock)
            table.clock.warned.connect(self._warn_of_time)
            self.refresh()
            if self._is_in_front:
                self.board.take_focus()

    def _hear(self, event: GameEvent) -> None:
        # While another screen is in front, the coach may have taken the cursor anywhere.
        if self._is_in_front:
            self.refresh()
        if isinstance(event, Played):
            self._show_step(event.step)
        elif isinstance(event, EngineFailed):
            self.failed.emit(event.error)

    def refresh(self) -> None:
        if not (table := self.table):
            return
        model, game, is_paused = table.model, table.game, table.pause is not None
        hint = None if model.is_looking_back else table.hints.hint
        look = replace(look_at_cursor(model), ring=hint.move if hint else None, covered=is_paused)
        self.board.show_look(look, interactive=table.awaits_click and not model.is_looking_back)
        self.heading.setText(self._heading())
        for person, card in enumerate(self.cards):
            card.show_player(table, person)
        draws = _("Draws: {count}", count=table.score.tally.draws)
        self.facts.setText(f"{draws}\n{wording.rules_summary(game.rules)}")
        shown = min(model.cursor.depth, len(game.steps))
        self.moves.show_game(*((Game(game.start), 0) if is_paused else (game, shown)))
        self._show_status()
        self._show_message()
        self.refreshed.emit()
        offered, allowed, actions = table.referee.offered, table.allowed, self._actions
        self.resume_button.setVisible(is_paused and Act.PAUSE in allowed)
        self.tools[actions.pause].setVisible(Act.PAUSE in offered)
        self.tools[actions.redo].setVisible(Act.REDO in offered)
        self.links[actions.swap_sides].setVisible(Act.SWAP_SIDES in allowed)
        self.links[actions.resign].setVisible(Act.SWAP_SIDES not in allowed)

    def _name(self, mark: Mark) -> str:
        return self._table.lineup.seat(mark).shown_name

    def _heading(self) -> str:
        table, model, position = self._table, self._table.model, self._table.game.position
        if table.pause:
            return _("Paused")
        if model.is_looking_back:
            return wording.place_in_game(model.cursor.node.step, model.tip.step)
        if outcome := table.game.outcome:
            return wording.result_heading(self._name(outcome.winner) if outcome.winner else None)
        is_mine = (
            position.turn is table.lineup.first_mark and not table.lineup.second.is_local_human
        )
        return wording.turn_heading(
            None if is_mine else self._name(position.turn), position.required
        )

    def _show_status(self) -> None:
        table, model, actions, status = self._table, self._table.model, self._actions, self.status
        if prompt := table.prompt:
            status.show_message(prompt.text, "notice", choices=prompt.choices)
        elif outcome := table.game.outcome:
            title = wording.result_heading(self._name(outcome.winner) if outcome.winner else None)
            choices = [
                (_("Rematch"), actions.rematch.trigger),
                (_("Review"), actions.review.trigger),
            ]
            status.show_message(wording.ending(outcome), "card", title, choices)
        elif model.is_looking_back:
            back = [(_("Back to the game"), model.look_at_tip)]
            if model.has_unseen_move:
                status.show_message(_("A new move has been played."), "hint", choices=back)
            else:
                status.show_message("", "card", choices=back)
        elif table.game.offers_draw:
            offer = (_("End as a draw"), actions.end_as_draw.trigger)
            status.show_message(_("Clearing could go on for ever."), "card", choices=[offer])
        else:
            status.show_message("")

    def _show_message(self) -> None:
        table, hints, position = self._table, self._table.hints, self._table.game.position
        needs_engine = table.lineup.second.level is not None or hints.is_searching
        if text := table.notices.text:
            self.message.show_message(text)
        elif needs_engine and self._services.engine.state is EngineState.COMPILING:
            self.message.show_message(wording.compiling_note(), "card")
        elif hints.is_searching:
            self.message.show_message(_("Looking for a good move…"), "hint")
        elif hints.hint and not table.pause and not table.model.is_looking_back:
            reason = coach_words.reason(hints.hint.reason)
            self.message.show_message(
                _("Hint: {move}. {reason}", move=hints.hint.move, reason=reason), "hint"
            )
        elif table.model.is_reopened:
            self.message.show_message(
                _("The finished game is kept. Another move starts a new, unscored game."),
                "card",
            )
        elif not table.game.outcome and not any(position.can_make_line(mark) for mark in Mark):
            self.message.show_message(_("Nobody can get three boards in a row any more."), "card")
        else:
            self.message.show_message("")

    def _choose(self, move: Move) -> None:
        if self._table.model.is_looking_back:
            self._table.model.look_at_tip()
        else:
            self._table.click(move)

    def _show_step(self, step: Step) -> None:
        if not self._table.model.is_looking_back:
            self.board.animate(step)
        if isinstance(step.event, Move):
            said = [
                _("{name}: {move}", name=self._name(step.mover), move=wording.move_name(step.event))
            ]
            if step.won_board is not None:
                said.append(_("board won by {mark}", mark=step.mover.name))
            announce(self.board, ". ".join([*said, self._heading()]))

    def _show_clock(self) -> None:
        if self.table:
            for person, card in enumerate(self.cards):
                card.show_clock(self.table, person)

    def _warn_of_time(self) -> None:
        announce(self.board, seconds_left(self._table.clock.remaining))
