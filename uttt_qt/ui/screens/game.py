"""The screen on which a game is played."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _
from uttt_qt.play.jobs import EngineState
from uttt_qt.play.local_session import LocalSession
from uttt_qt.play.services import Services
from uttt_qt.play.session import Session
from uttt_qt.rules import Game, Mark, Move, Step
from uttt_qt.ui.board.look import look_at
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import CENTRE, Label, column, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.player_card import PlayerCard, seconds_left
from uttt_qt.ui.shell.actions import ActionButton, Actions


class GameScreen(BoardScreen):
    refreshed = Signal()

    def __init__(self, services: Services, actions: Actions, session: Session) -> None:
        super().__init__(services.settings)
        self._services, self._actions = services, actions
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
        self.moves.count_chosen.connect(self.browse)
        self.attach(session)
        live(self, self.refresh)

    def attach(self, session: Session) -> None:
        self.session = session
        # While the player looks back: the game they are looking at, and how far into it.
        self._browsed: tuple[Game, int] | None = None
        session.changed.connect(self.refresh)
        session.stepped.connect(self._show_step)
        session.clock.ticked.connect(self._show_clock)
        session.clock.warned.connect(self._warn_of_time)
        self.refresh()

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def shown(self) -> int:
        """How many events the board shows. Any change to the game brings it back to the end."""
        if self._browsed and self._browsed[0] is self.game:
            return self._browsed[1]
        return len(self.game.steps)

    @property
    def _is_browsing(self) -> bool:
        return self.shown < len(self.game.steps)

    def browse(self, count: int) -> None:
        self._browsed = (self.game, max(0, min(count, len(self.game.steps))))
        self.refresh()

    def refresh(self) -> None:
        session, game, is_browsing = self.session, self.game, self._is_browsing
        ring = session.hint.move if session.hint and not is_browsing else None
        look = replace(look_at(game, self.shown), ring=ring, covered=session.is_paused)
        self.board.show_look(look, interactive=session.awaits_click and not is_browsing)
        self.heading.setText(self._heading())
        for person, card in enumerate(self.cards):
            card.show_player(session, person)
        draws = _("Draws: {count}", count=session.tally.draws)
        self.facts.setText(f"{draws}\n{wording.rules_summary(game.rules)}")
        self.moves.show_game(
            game.truncated(0) if session.is_paused else game, 0 if session.is_paused else self.shown
        )
        self._show_status()
        self._show_message()
        self.refreshed.emit()
        is_local, actions = isinstance(session, LocalSession), self._actions
        self.resume_button.setVisible(is_local and session.is_paused)
        self.tools[actions.pause].setVisible(is_local and game.rules.turn_seconds > 0)
        self.tools[actions.redo].setVisible(is_local)
        can_swap = isinstance(session, LocalSession) and session.can_swap_sides
        self.links[actions.swap_sides].setVisible(can_swap)
        self.links[actions.resign].setVisible(not can_swap)

    def _name(self, mark: Mark) -> str:
        return self.session.lineup.seat(mark).shown_name

    def _heading(self) -> str:
        session, position = self.session, self.game.position
        if session.is_paused:
            return _("Paused")
        if self._is_browsing:
            return wording.place_in_game(self.shown, len(self.game.steps))
        if outcome := self.game.outcome:
            return wording.result_heading(self._name(outcome.winner) if outcome.winner else None)
        is_mine = (
            position.turn is session.lineup.first_mark and not session.lineup.second.is_local_human
        )
        return wording.turn_heading(
            None if is_mine else self._name(position.turn), position.required
        )

    def _show_status(self) -> None:
        session, actions, status = self.session, self._actions, self.status
        if prompt := session.prompt:
            status.show_message(prompt.text, "notice", choices=prompt.choices)
        elif outcome := self.game.outcome:
            title = wording.result_heading(self._name(outcome.winner) if outcome.winner else None)
            choices = [
                (_("Rematch"), actions.rematch.trigger),
                (_("Review"), actions.review.trigger),
            ]
            status.show_message(wording.ending(outcome), "card", title, choices)
        elif self._is_browsing:
            back = (_("Back to the game"), lambda: self.browse(len(self.game.steps)))
            status.show_message("", "card", choices=[back])
        elif self.game.offers_draw:
            offer = (_("End as a draw"), actions.end_as_draw.trigger)
            status.show_message(_("Clearing could go on for ever."), "card", choices=[offer])
        else:
            status.show_message("")

    def _show_message(self) -> None:
        session, position = self.session, self.game.position
        needs_engine = session.lineup.second.level is not None or session.is_finding_hint
        if session.notice and (text := session.notice()):
            self.message.show_message(text)
        elif needs_engine and self._services.engine.state is EngineState.COMPILING:
            self.message.show_message(wording.compiling_note(), "card")
        elif session.is_finding_hint:
            self.message.show_message(_("Looking for a good move…"), "hint")
        elif session.hint and not session.is_paused and not self._is_browsing:
            reason = coach_words.reason(session.hint.reason)
            self.message.show_message(
                _("Hint: {move}. {reason}", move=session.hint.move, reason=reason), "hint"
            )
        elif not self.game.outcome and not any(position.can_make_line(mark) for mark in Mark):
            self.message.show_message(_("Nobody can get three boards in a row any more."), "card")
        else:
            self.message.show_message("")

    def _choose(self, move: Move) -> None:
        if self._is_browsing:
            self.browse(len(self.game.steps))
        else:
            self.session.click(move)

    def _show_step(self, step: Step) -> None:
        self.board.animate(step)
        if isinstance(step.event, Move):
            said = [
                _("{name}: {move}", name=self._name(step.mover), move=wording.move_name(step.event))
            ]
            if step.won_board is not None:
                said.append(_("board won by {mark}", mark=step.mover.name))
            announce(self.board, ". ".join([*said, self.heading.text()]))

    def _show_clock(self) -> None:
        for person, card in enumerate(self.cards):
            card.show_clock(self.session, person)

    def _warn_of_time(self) -> None:
        announce(self.board, seconds_left(self.session.clock.remaining))
