"""The engine and the coach on exactly solved endgames."""

from pathlib import Path

from uttt_qt.coach.judge import judge
from uttt_qt.coach.verdicts import ERRORS
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Score
from uttt_qt.rules import Move, Position, parse_event, parse_record

Endgame = tuple[Position, str, set[object]]
SOLVED = Path(__file__).resolve().parent.parent / "tests" / "data" / "endgames.tsv"


def read_endgames() -> list[Endgame]:
    rows = (line.split("\t") for line in SOLVED.read_text().splitlines())
    return [
        (parse_record(moves).game.position, value, set(map(parse_event, right.split())))
        for moves, value, right in rows
    ]


def claim(score: Score) -> str:
    return "win" if score.wins_in else "loss" if score.loses_in else "draw"


def find_moves(engine: Engine, endgames: list[Endgame], seconds: float) -> None:
    right_moves = proofs = false_proofs = 0
    for position, value, right in endgames:
        engine.forget()
        best = engine.search(position, Limits(seconds=seconds)).best
        right_moves += best.move in right
        proofs += best.score.proven
        false_proofs += best.score.proven and (claim(best.score) != value or best.move not in right)
    print(
        f"{seconds} s: {right_moves} of {len(endgames)} right, {proofs} proven, {false_proofs} "
        "falsely"
    )


def grade_moves(engine: Engine, endgames: list[Endgame]) -> None:
    def is_called_an_error(position: Position, move: Move) -> bool:
        engine.forget()
        return judge(engine, position, move).grade in ERRORS

    called: dict[bool, list[bool]] = {False: [], True: []}
    for position, _value, right in endgames:
        for move in position.legal_moves:
            called[move in right].append(is_called_an_error(position, move))
    for keeps, verdicts in called.items():
        kind = "keep the value" if keeps else "throw it away"
        print(f"moves that {kind}: {sum(verdicts)} of {len(verdicts)} graded mistake or blunder")


if __name__ == "__main__":
    solved, searcher = read_endgames(), Engine()
    for limit in (0.1, 2):
        find_moves(searcher, solved, limit)
    grade_moves(searcher, solved)
