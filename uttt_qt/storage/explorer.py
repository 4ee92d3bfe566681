"""The opening explorer: what was played in a position, by whom, and how it went.

Its tables lie in the index. A game is in them once, however many files hold it. Its positions are
kept by their numbers of marks, so an import only appends, and a question reads one row a game.
Those rows repeat a few of the game's facts, since a join would take as long again.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Game, Mark, Move, Position, Record, Rules
from uttt_qt.rules.position_keys import KEY_BYTES, code_of_move, key_of_position, keys_along
from uttt_qt.rules.symmetry import SYMMETRIES, twins
from uttt_qt.storage.database import Database, Statement, among, storable

# The positions with this many successive numbers of marks share a row.
_MARKS_IN_A_ROW = 8
_ROWS = ", ".join(map(str, range(81 // _MARKS_IN_A_ROW + 1)))
_NO_MOVE = 81
_RESULTS = ("1-0", "1/2-1/2", "0-1", "*")
# What follows a key: one letter of two bytes, for the move's code and the result.
_FIRST_LETTER = 0x100
_PLAYED = [
    [chr(_FIRST_LETTER + code * len(_RESULTS) + result).encode() for code in range(_NO_MOVE + 1)]
    for result in range(len(_RESULTS))
]
OPENING_PLIES = 2


class Sides(NamedTuple):
    """Whose games count: those of a player with these ids, on these sides. Without ids, all."""

    ids: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = tuple(Mark)

    def condition(self) -> tuple[str, list[object]]:
        if not self.ids:
            return "1", []
        sides = " OR ".join(f"{mark.value}_player {among(self.ids)}" for mark in self.marks)
        return f"({sides})", [*map(storable, self.ids)] * len(self.marks)


class Results(NamedTuple):
    """`games` counts the unfinished ones too."""

    games: int = 0
    x: int = 0
    draws: int = 0
    o: int = 0

    def wins_for(self, mark: Mark) -> int:
        return self.x if mark is Mark.X else self.o

    @property
    def finished(self) -> int:
        return self.x + self.draws + self.o


class Exploration(NamedTuple):
    """`moves` has the commonest first, and the first of each set of twin moves for them all."""

    games: int
    moves: dict[Move, Results]


class Explored(NamedTuple):
    """What the explorer keeps of one game. `positions` has its rows, by their numbers."""

    facts: tuple[object, ...]
    positions: dict[int, bytes]


def explored(record: Record, lineup: Lineup) -> Explored:
    rows: dict[int, list[bytes]] = defaultdict(list)
    played = _PLAYED[result := _RESULTS.index(record.result)]
    for marks, key, code in keys_along(record.game):
        rows[marks // _MARKS_IN_A_ROW] += key, played[_NO_MOVE if code is None else code]
    seats = [lineup.seat(mark) for mark in Mark]
    people = (storable(text) for seat in seats for text in (seat.player, seat.name))
    facts = (*people, result, _opening(record.game))
    return Explored(facts, {row: b"".join(parts) for row, parts in rows.items()})


def _opening(game: Game) -> str:
    """The first moves in their standard form, then the draw rules."""
    moves = [step.event for step in game.steps[:OPENING_PLIES] if isinstance(step.event, Move)]
    if len(moves) < OPENING_PLIES or not game.start.is_the_start:
        return ""
    return " ".join([_standard_digits(*moves), *game.rules.draw_rules])


@functools.cache
def _standard_digits(*moves: Move) -> str:
    least = min([*map(symmetry.move, moves)] for symmetry in SYMMETRIES)
    return "".join(f"{board}{cell}" for board, cell in least)


def _game_of(opening: str) -> Game:
    digits, *rules = opening.split()
    places = list(map(int, digits))
    return Game(Position(rules=Rules.named(rules))).play_all(map(Move, places[::2], places[1::2]))


def _has_unscored(identity: str, played: str) -> str:
    return f"""EXISTS (SELECT 1 FROM games
        WHERE identity = {identity} AND is_counted = 0 AND state {played} AND series = '')"""


def _follow(row: str, sign: str, played: str) -> str:
    same = f"identity = {row}.identity"
    return f"""
        UPDATE explored SET scored = scored {sign} {row}.is_counted,
            has_unscored = {_has_unscored(f"{row}.identity", played)} WHERE {same};
        DELETE FROM explored WHERE {same} AND NOT EXISTS (
            SELECT 1 FROM games WHERE {same} AND is_counted IN (0, 1) AND state {played});"""


def _count_names(row: str, change: int) -> str:
    return "".join(
        f"""INSERT INTO names VALUES ({row}.{side}_player, {row}.{side}_name, {change})
        ON CONFLICT (player) DO UPDATE SET games = games + {change};"""
        for side in "xo"
    )


class Explorer:
    """`played` is the condition on the state of a file that holds a game."""

    def __init__(self, database: Database, played: str) -> None:
        self._database, self._played = database, played

    @staticmethod
    def schema(played: str) -> str:
        """Scored games are told apart by their ids. Any other with their identity is a copy."""
        return f"""
        CREATE TABLE IF NOT EXISTS explored (id INTEGER PRIMARY KEY, scored, has_unscored,
            weight AS (max(scored, has_unscored)) STORED,
            x_player, x_name, o_player, o_name, result, opening, identity UNIQUE);
        -- Unless `game` has the type of `id`, comparing the two cannot use the key.
        CREATE TABLE IF NOT EXISTS positions (marks, game INTEGER, weight, x_player, o_player, keys,
            PRIMARY KEY (marks, game)) WITHOUT ROWID;
        CREATE TRIGGER IF NOT EXISTS weighed AFTER UPDATE ON explored WHEN old.weight != new.weight
        BEGIN
            UPDATE positions SET weight = new.weight WHERE marks IN ({_ROWS}) AND game = new.id;
        END;
        CREATE TABLE IF NOT EXISTS names (player PRIMARY KEY, name, games);
        CREATE TRIGGER IF NOT EXISTS copy_added AFTER INSERT ON games
            BEGIN {_follow("new", "+", played)} END;
        CREATE TRIGGER IF NOT EXISTS copy_removed AFTER DELETE ON games
            BEGIN {_follow("old", "-", played)} END;
        CREATE TRIGGER IF NOT EXISTS copy_changed AFTER UPDATE ON games
            BEGIN {_follow("old", "-", played)} {_follow("new", "+", played)} END;
        CREATE TRIGGER IF NOT EXISTS game_added AFTER INSERT ON explored
            BEGIN {_count_names("new", 1)} END;
        CREATE TRIGGER IF NOT EXISTS game_removed AFTER DELETE ON explored BEGIN
            DELETE FROM positions WHERE marks IN ({_ROWS}) AND game = old.id;
            {_count_names("old", -1)} END"""

    def additions(self, games: dict[str, Explored]) -> Iterator[Statement]:
        """To follow the statement that adds their files. They are given by their identities."""
        yield Statement(
            f"""INSERT INTO explored SELECT NULL,
                (SELECT count(*) FROM games WHERE identity = ?7 AND is_counted = 1),
                {_has_unscored("?7", self._played)}, ?1, ?2, ?3, ?4, ?5, ?6, ?7
            WHERE NOT EXISTS (SELECT 1 FROM explored WHERE identity = ?7)""",
            [(*game.facts, identity) for identity, game in games.items()],
        )
        yield Statement(
            """INSERT OR IGNORE INTO positions
            SELECT ?, id, weight, x_player, o_player, ? FROM explored WHERE identity = ?""",
            [
                (*row, identity)
                for identity, game in games.items()
                for row in game.positions.items()
            ],
        )

    def explore(self, position: Position, sides: Sides) -> Exploration:
        """A game that came to the position twice counts with its first move there."""
        source, values = reaching(position, sides)
        played = f"substr(keys, instr(keys, ?) + {KEY_BYTES}, 2)"
        # Joining the rows into one text, to be counted here, is far quicker than GROUP BY.
        rows = self._database.read(
            f"""SELECT group_concat(CASE weight WHEN 1 THEN {played}
                ELSE replace(hex(zeroblob(weight)), '00', {played}) END, '') {source}""",
            *[key_of_position(position)[1]] * 2,
            *values,
        )
        counts: dict[int | None, list[int]] = defaultdict(lambda: [0] * len(_RESULTS))
        for letter, count in Counter(rows[0][0] if rows else "").items():
            code, result = divmod(ord(letter) - _FIRST_LETTER, len(_RESULTS))
            counts[code][result] = count
        total = sum(map(sum, counts.values()))
        codes = {move: code_of_move(position, move) for move in twins(position)} if total else {}
        moves = {move: _results(counts[code]) for move, code in codes.items() if code in counts}
        return Exploration(total, dict(sorted(moves.items(), key=lambda row: -row[1].games)))

    def openings(self, sides: Sides) -> dict[Game, Results]:
        condition, values = sides.condition()
        counts: dict[str, list[int]] = defaultdict(lambda: [0] * len(_RESULTS))
        for opening, result, count in self._database.read(
            f"""SELECT opening, result, sum(weight) FROM explored
            WHERE {condition} AND opening != '' GROUP BY opening, result""",
            *values,
        ):
            counts[opening][result] = count
        return {_game_of(opening): _results(each) for opening, each in counts.items()}

    def names(self, most: int) -> dict[str, str]:
        """Of the people with the most games, by their ids."""
        return dict(
            self._database.read(
                """SELECT player, name FROM names WHERE player != '' AND games > 0
                ORDER BY games DESC, player LIMIT ?""",
                most,
            )
        )


def reaching(position: Position, sides: Sides) -> tuple[str, list[object]]:
    """SQL from `FROM` on, and its values, for the games that came to a position."""
    (marks, key), (condition, values) = key_of_position(position), sides.condition()
    source = f"FROM positions WHERE marks = ? AND instr(keys, ?) AND weight AND {condition}"
    return source, [marks // _MARKS_IN_A_ROW, key, *values]


def _results(counts: Sequence[int]) -> Results:
    return Results(sum(counts), *counts[:3])
