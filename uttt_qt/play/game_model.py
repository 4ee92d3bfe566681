"""An open game: its tree, tags and cursor. It tells its listeners of each change."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from uttt_qt.play.cursor import Cursor
from uttt_qt.play.events import Channel, Forked, GameEvent, Looked, Noted, Played, Rewritten
from uttt_qt.play.new_games import date_tag
from uttt_qt.players.helped import HELPED_SIDES_TAG, HELPED_TAG, RATING_TAG, Help, helped_marks
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import UNSCORED_TAG, new_id_tag, unscored_tags
from uttt_qt.rules import Ending, Event, Game, Mark, Move, Record
from uttt_qt.rules.notation.record import record_of, tree_of
from uttt_qt.rules.time_control import CLOCK_TAGS, TIME_LEFT_TAG, clock_tags, time_controls
from uttt_qt.rules.tree import Node, Tree
from uttt_qt.storage.game_file import STAR_TAG, TITLE_TAG, is_analysis


class Turn(NamedTuple):
    """The right to make the next event. Any change to the game starts a new generation."""

    mark: Mark
    generation: int


class GameModel:
    """`game` leads to `tip`, where play goes on. The cursor may look anywhere in the tree.

    A finished game never changes. Undo only takes the tip back along it, and whatever then leaves
    its line starts a new game.
    """

    def __init__(self, record: Record, lineup: Lineup | None = None) -> None:
        self.events = Channel()
        self.tree, self.game = tree_of(record).copy(), record.game
        self.lineup = lineup or Lineup.from_tags(record.tags)
        self.is_analysis = is_analysis(record)
        self.tags = dict(record.tags)
        self.tip = self.tree.end
        self.cursor = Cursor(self.tip)
        # Whether a move came while the cursor was elsewhere, and it has not been to the tip since.
        self.has_unseen_move = False
        # How often what belongs in the game's file has changed.
        self.edits = 0
        self._generation = 0
        self._finished: Game | None = None
        self._undone: list[Game] = []

    @property
    def turn(self) -> Turn:
        return Turn(self.game.position.turn, self._generation)

    @property
    def is_reopened(self) -> bool:
        """Whether the game is a finished one that has been taken back."""
        return self._finished is not None

    @property
    def is_rating_at_stake(self) -> bool:
        return bool(self.tags.get(RATING_TAG)) and not self.tree.game.outcome

    def newly_helped(self, kind: Help) -> set[Mark]:
        """Whom this help would cost the chance of a better rating."""
        people = self.lineup.local_marks
        asker = (self.undo_target or self.game) if kind is Help.UNDO else self.game
        marks = people if kind is Help.ANALYSIS else [asker.position.turn]
        return set(marks) - helped_marks(self.tags, people) if self.is_rating_at_stake else set()

    @property
    def stored_record(self) -> Record:
        """What belongs in the game's file."""
        return record_of(self.tree, self.lineup.put_in(self.tags))

    @property
    def record(self) -> Record:
        """The game as it stands on the board."""
        if self._finished:
            return Record(self.game, self.lineup.put_in(self._tags_of_a_fork()))
        return self.stored_record

    # Play.

    def time_left(self, mark: Mark) -> float | None:
        """On the whole-game clock, as last noted. None if that side has no such clock."""
        control = time_controls(self.tags).get(mark)
        if control is None:
            return None
        game, paused = self.game, self.tags.get(TIME_LEFT_TAG, "")
        if mark is game.position.turn:
            if game.declared and game.declared.ending is Ending.TIME:
                return 0
            if found := re.fullmatch(rf"{len(game.steps)} ([0-9]{{1,7}}\.[0-9])", paused):
                return float(found[1])
        own = (node for node in reversed(self.tip.path) if node.step and node.step.mover is mark)
        return next((node.clock for node in own if node.clock is not None), control.base)

    def note_time_left(self, seconds: float) -> None:
        """Of the side to move, so that putting the game away gives none back."""
        self.set_tags({TIME_LEFT_TAG: f"{len(self.game.steps)} {seconds:.1f}"})

    def propose(self, event: Event, turn: Turn, clock: float | None = None) -> bool:
        """Append an event. False if it is stale or out of turn; IllegalMoveError if illegal.

        `clock` is the time that the mover has left after it.
        """
        if turn != self.turn:
            return False
        game = self.game.play(event)
        # Playing by hand what redo would have played keeps the rest of the line.
        undone = self._undone[:-1] if self._undone[-1:] == [game] else []
        stays = self.is_looking_back and not (
            isinstance(event, Move) and self.lineup.seat(turn.mark).is_local_human
        )
        self._set(game, undone, Played(game.steps[-1]), keeps_cursor=stays, clock=clock)
        return True

    def replace(self, game: Game) -> None:
        """A change that is not one more event: a resignation, or a log agreed with a peer."""
        self._set(game, [], Rewritten())

    @property
    def undo_target(self) -> Game | None:
        """The game before the last decision that a person made."""
        game = self.game
        if game.declared:
            return game.truncated(len(game.steps))
        for index in reversed(range(len(game.steps))):
            if not self.lineup.seat(game.steps[index].mover).opponent:
                return game.truncated(index)
        return None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if target := self.undo_target:
            if self.game.outcome:
                self._finished = self.game
            self._set(target, [*self._undone, self.game], Rewritten())

    def redo(self) -> None:
        if self._undone:
            self._set(self._undone[-1], self._undone[:-1], Rewritten())

    def swap_sides(self) -> None:
        """Start again with the marks exchanged. Only the computer has moved so far."""
        if self._finished:
            self._fork()
        if not (self.tree.has_side_lines or any(n.comment or n.signs for n in self.tip.path)):
            self.tree = Tree(self.game.start)
        self.lineup = self.lineup.swapped()
        clocks = clock_tags({mark.other: each for mark, each in time_controls(self.tags).items()})
        self.tags = {
            name: text for name, text in self.tags.items() if name not in CLOCK_TAGS
        } | clocks
        self._set(self.game.truncated(0), [], Rewritten())

    def set_tags(self, tags: Mapping[str, str]) -> None:
        if not self._finished:
            self.tags |= tags
            self.note_edit()

    def note_help(self, kind: Help) -> None:
        if marks := self.newly_helped(kind):
            marks |= helped_marks(self.tags, self.lineup.local_marks)
            tags = {HELPED_TAG: self.tags.get(HELPED_TAG, kind.value)}
            if self.lineup.second.is_local_human:
                tags[HELPED_SIDES_TAG] = "".join(mark.value for mark in Mark if mark in marks)
            self.set_tags(tags)

    def set_label(self, tag: str, value: str) -> None:
        """A title or a star, which even a finished game may be given. Empty takes it away."""
        if value != self.tags.get(tag, ""):
            self.tags = {
                name: text
                for name, text in (self.tags | {tag: value}).items()
                if text or name != tag
            }
            self.note_edit()

    # Looking, and trying moves.

    @property
    def is_looking_back(self) -> bool:
        return self.cursor.node is not self.tip

    def look_at(self, depth: int) -> None:
        """Step along the cursor's line, to the position after this many events."""
        self.cursor.step_to(depth)
        self._tell_of_looking()

    def look_along(self, end: Node) -> None:
        self.cursor.take_line(end)
        self._tell_of_looking()

    def look_at_tip(self) -> None:
        self.cursor = Cursor(self.tip)
        self._tell_of_looking()

    def look_at_node(self, node: Node) -> None:
        self.cursor.go_to(node)
        self._tell_of_looking()

    def note_edit(self) -> None:
        """The tree has been edited. In an analysis, the first line is the main one."""
        tree = self.tree
        if self.is_analysis:
            tree.end_at(tree.root.leaf)
            self.tip, self.game = tree.end, tree.game
        elif tree.end.nesting:
            tree.end_at(tree.end, tree.declared)
        self.edits += 1
        self.events.emit(Noted())

    def _tell_of_looking(self) -> None:
        self.has_unseen_move &= self.is_looking_back
        self.events.emit(Looked())

    # How a change reaches the tree.

    def _set(
        self,
        game: Game,
        undone: list[Game],
        event: GameEvent,
        keeps_cursor: bool = False,
        clock: float | None = None,
    ) -> None:
        if self._finished and game not in (
            self._finished,
            self._finished.truncated(len(game.steps)),
        ):
            self._fork()
        if self._finished:
            self.tip = self.tree.end.path[len(game.steps)]
            self._finished = None if game == self._finished else self._finished
        else:
            self.tree.add_game(game)
            self.tip, self.edits = self.tree.end, self.edits + 1
            self.tip.clock = self.tip.clock if clock is None else round(clock, 1)
            if len(game.steps) != len(self.game.steps):
                self.tags.pop(TIME_LEFT_TAG, None)
        self.game, self._undone = game, undone
        self._generation += 1
        depth, self.cursor = self.cursor.depth, Cursor(self.tip)
        if keeps_cursor:
            self.cursor.step_to(depth)
        self.has_unseen_move = keeps_cursor
        self.events.emit(event)

    def _fork(self) -> None:
        self.tree, self.tags, self._finished = Tree(self.game.start), self._tags_of_a_fork(), None
        self.events.emit(Forked())

    def _tags_of_a_fork(self) -> dict[str, str]:
        tags = unscored_tags(self.tags) | date_tag() | new_id_tag() | {UNSCORED_TAG: "no"}
        for name in ("Termination", TITLE_TAG, STAR_TAG, TIME_LEFT_TAG):
            tags.pop(name, None)
        if self.lineup.second.opponent:
            tags.setdefault(HELPED_TAG, Help.UNDO.value)
        return tags
