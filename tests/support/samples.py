"""Positions and games that several tests share."""

import itertools
import random
import subprocess
import sys
from pathlib import Path

from uttt_qt.rules import TIMEOUT, Game, Position, Rules, parse_event, parse_position
from uttt_qt.rules.house_rules import DRAW_RULES, STANDARD

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SUPPORT = ROOT / "tests" / "support"
EVERY_RULE_SET = [
    Rules.named(names) for count in range(4) for names in itertools.combinations(DRAW_RULES, count)
]
EMPTY, X_WON, O_WON, DRAWN = ".........", "xxx......", "ooo......", "xoxoxxoxo"
# X fills it with cell 9, and nobody has a line.
ALMOST_DRAWN = "xoxxooox."
ONE_GAME = (
    "5-5 5-3 3-2 2-4 4-8 8-8 8-4 4-4 4-7 7-6 6-3 3-6 6-5 5-2 2-7 "
    "7-8 8-2 2-8 8-7 7-1 1-2 2-2 2-3 3-9 9-1 1-8 8-9 9-2 2-6 6-9"
)
UTTT = [sys.executable, "-m", "uttt_qt"]


def position(boards, turn="x", required="-", rules=STANDARD):
    """`boards` maps board numbers, from 1, to their cells."""
    cells = "/".join(boards.get(number, EMPTY) for number in range(1, 10))
    return parse_position(f"{cells} {turn} {required}", rules)


def last_board(cells, rules=STANDARD, x_leads=False):
    """Only board 9 is open, and it completes no line. X has four boards, and O four or three."""
    results = [X_WON, O_WON, X_WON, X_WON, O_WON, O_WON, O_WON, X_WON]
    if x_leads:
        results[6] = DRAWN
    return position({**dict(enumerate(results, 1)), 9: cells}, rules=rules)


def game_of(moves, rules=STANDARD):
    return Game(Position(rules=rules)).play_all(map(parse_event, moves.split()))


def random_game(seed, rules=STANDARD, timeouts=0.0, longest=150):
    rng, game = random.Random(seed), Game(Position(rules=rules))
    while not game.outcome and len(game.steps) < longest:
        runs_out = game.turn_is_timed and rng.random() < timeouts
        game = game.play(TIMEOUT if runs_out else rng.choice(game.position.legal_moves))
    return game


def open_positions(game):
    return [game.position_after(count) for count in range(len(game.steps))]


def endgames():
    """Each solved position, its value, and the moves that keep that value."""
    for line in (DATA / "endgames.tsv").read_text().splitlines():
        moves, value, right = line.split("\t")
        yield game_of(moves).position, value, set(map(parse_event, right.split()))


def winner_after(start, move):
    outcome = start.play(move).outcome
    return outcome.winner if outcome else None


def can_win_within(start, moves):
    """Plain minimax, as a referee for the engine's proofs."""
    if moves < 1:
        return False
    if any(winner_after(start, move) is start.turn for move in start.legal_moves):
        return True
    return any(is_lost_within(start.play(move), moves - 1) for move in start.legal_moves)


def is_lost_within(start, moves):
    """Whether the side to move loses to at most this many more moves by the other side."""
    if start.outcome:
        return start.outcome.winner is start.turn.other
    return all(
        after.outcome.winner is after.turn if after.outcome else can_win_within(after, moves)
        for after in map(start.play, start.legal_moves)
    )


def run_uttt(*arguments, stdin=b"", **options):
    done = subprocess.run(
        [*UTTT, *map(str, arguments)], input=stdin, capture_output=True, timeout=120, **options
    )
    return (
        done.returncode,
        done.stdout.decode(errors="replace"),
        done.stderr.decode(errors="replace"),
    )
