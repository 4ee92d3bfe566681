"""Reviews fresh games between low and middle levels, and has the referee check every claim.

python benchmarks/reasons.py [--games N] [--seed N] [--sample N]
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from exhaustive import wins_within
from take_away import LEVELS
from verdicts import play

from uttt_qt.coach import words
from uttt_qt.coach.hint import find_hint
from uttt_qt.coach.lines import plies_to_end
from uttt_qt.coach.pictures import picture_of
from uttt_qt.coach.plain import plain
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import review_game
from uttt_qt.coach.verdicts import ERRORS, Grade, Verdict
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Mark, Move, Position

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "support"))
import referee

SECOND_OPINION = Limits(nodes=1_000_000)
# Trying every move is affordable up to either of these.
FEW_CELLS, FEW_PLIES = 20, 7
Case = tuple[Position, Verdict]


def print_shares(title: str, codes: list[Why]) -> None:
    shares = (f"{why.value} {n / len(codes):.1%}" for why, n in Counter(codes).most_common())
    print(f"{len(codes)} {title}: {', '.join(shares)}\n")


def print_sentences(errors: list[Case]) -> None:
    """The mover is always A, so that the two sides' sentences count as one."""
    said = Counter(plain(v.reason, {v.mover: "A", v.mover.other: "B"}) for _at, v in errors)
    lit = [len(picture_of(at, v.reason, v.best_line).cells) for at, v in errors]
    lengths = [len(sentence.split()) for sentence in said.elements()]
    ((commonest, times),) = said.most_common(1)
    print(
        f"{len(said)} plain sentences. The commonest covers {times / len(errors):.1%}: {commonest}"
    )
    print(f"Words: median {statistics.median(lengths)}, most {max(lengths)}.", end=" ")
    print(f"Lit cells: fewest {min(lit)}, median {statistics.median(lit)}.\n")


def reply_holds_up(engine: Engine, position: Position, verdict: Verdict) -> bool:
    """Whether a longer search, from an empty table, finds the line's reply sound."""
    after = position.play(verdict.played.move)
    engine.forget()
    best = engine.search(after, SECOND_OPINION).best
    if best.move == verdict.line[0]:
        return True
    reply = engine.search(after, SECOND_OPINION, moves=verdict.line[:1]).best
    return best.score.chance - reply.score.chance < 0.05


def is_confirmed(position: Position, line: Line) -> bool | None:
    """Whether trying every move gives a proven line's result. None if that would take too long."""
    after, plies = position.play(line.move), plies_to_end(line.score)
    if after.outcome:
        return (
            line.score.chance == {position.turn: 1, after.turn: 0, None: 0.5}[after.outcome.winner]
        )
    cells = sum(after.empty_cells(board).bit_count() for board in range(9))
    if cells > FEW_CELLS and not (plies and plies <= FEW_PLIES):
        return None
    if plies:
        return wins_within(after, position.turn if line.score.wins_in else after.turn, plies - 1)
    return not any(wins_within(after, mark) for mark in Mark)


def drawn(position: Position, verdict: Verdict) -> str:
    """? is the played cell and ! the better one. A closed board shows only its result."""
    signs = {verdict.played.move: "?", verdict.best.move: "!"}

    def cell(move: Move) -> str:
        if position.is_closed(move.board):
            winner = position.board_winner(move.board)
            return " " if move.cell != 4 else winner.name if winner else "="
        mark = position.mark_at(move)
        return signs.get(move, mark.value if mark else ".")

    def row(band: int, line: int) -> str:
        boards, cells = range(3 * band, 3 * band + 3), range(3 * line, 3 * line + 3)
        return "|".join("".join(cell(Move(b, c)) for c in cells) for b in boards)

    return "\n---+---+---\n".join("\n".join(row(b, line) for line in range(3)) for b in range(3))


def print_case(number: int, position: Position, verdict: Verdict) -> None:
    fall = f"{verdict.best.score.chance:.0%} to {verdict.played.score.chance:.0%}"
    print(f"{number}. {verdict.mover.name} to play: {verdict.grade.value}, {fall}")
    print(
        drawn(position, verdict),
        plain(verdict.reason),
        words.against(verdict),
        words.better(verdict),
        "",
        sep="\n",
    )


def main(games: int, seed: int, sample: int) -> None:
    engine, rng = Engine(), random.Random(seed)
    cases: list[Case] = []
    hints, seconds = [], []
    for _game in range(games):
        game = play(engine, rng, rng.choice(LEVELS), rng.choice(LEVELS))
        started = time.process_time()
        findings = list(review_game(engine, game))
        seconds.append((time.process_time() - started) * 50 / len(game.steps))
        referee.check_review(game, findings)
        cases += [(game.position_after(f.index), f.verdict) for f in findings if f.verdict]
        position = game.position_after(rng.randrange(len(game.steps)))
        hints.append(find_hint(engine, position))
        referee.check_hint(position, hints[-1])
    print(f"The referee confirmed {len(cases)} verdicts and {len(hints)} hints.")
    print(
        f"Seconds for 50 moves: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}\n"
    )
    proofs = Counter(
        is_confirmed(position, line)
        for position, verdict in cases
        for line in {verdict.played, verdict.best}
        if line.score.proven
    )
    print(f"Proofs: {proofs[True]} confirmed, {proofs[False]} false, {proofs[None]} too large.\n")
    errors = [case for case in cases if case[1].grade in ERRORS]
    slips = [v for _at, v in cases if v.grade is Grade.INACCURACY and not v.is_lost]
    print_shares("mistakes and blunders", [verdict.reason.feature.why for _at, verdict in errors])
    print_sentences(errors)
    print_shares("inaccuracies", [verdict.reason.feature.why for verdict in slips])
    print_shares("hints", [hint.reason.feature.why for hint in hints])
    bare = sum(hint.reason.why is Why.BEST_FOUND and not hint.rival for hint in hints)
    print(f"{bare} hints give only a line.\n")
    answered = [case for case in errors if case[1].line]
    checked = rng.sample(answered, min(len(answered), 100))
    sound = sum(reply_holds_up(engine, *case) for case in checked)
    print(f"A longer search finds {sound} of {len(checked)} replies to errors sound.\n")
    for number, case in enumerate(rng.sample(errors, sample), 1):
        print_case(number, *case)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=0, help="errors to print with their boards")
    main(**vars(parser.parse_args()))
