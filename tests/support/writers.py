"""Writes a game in each of the forms that people bring, with titles, labels and noise."""

from urllib.parse import urlencode

from uttt_qt.rules import Mark

COMPASS = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"]
TITLES = [
    "Ann v Bo",
    "Game 12",
    "Round 3, 2026-12-25 14:30",
    "Our best game (so far!)",
    "If he had 25 minutes",
    "Lost by timeout",
    "# Партия 15",
    "Ann 1-0 Bo",
    "The 1-5 opening",
    "=======",
]
LABELS = ["Moves: ", "Züge: ", "Game 7: ", "my moves were: "]
NAMES = [("Ann", "Bo"), ("Zoë", "Jean-Luc"), ("Иван", "李"), ("Ann Lee", "bot2"), ("Al", "Ed")]
ZEROS = "０٠۰०"


def _row(move):
    return move.board // 3 * 3 + move.cell // 3


def _column(move):
    return move.board % 3 * 3 + move.cell % 3


NOTATIONS = {
    "own": str,
    "pair": lambda move: f"{move.board + 1}{move.cell + 1}",
    "letters": lambda move: "abcdefghi"[move.board] + "abcdefghi"[move.cell],
    "compass": lambda move: f"{COMPASS[move.board]}/{COMPASS[move.cell]}",
    "grid from 0": lambda move: f"{_row(move)} {_column(move)}",
    "grid from 1": lambda move: f"({_row(move) + 1}, {_column(move) + 1})",
    "board and cell": lambda move: f"{move.board + 1},{move.cell + 1}",
    "index": lambda move: str(9 * move.board + move.cell),
}


def _wrapped(rng, words):
    width, joint = rng.choice([1, 2, 6, 99]), rng.choice([" ", ", ", "; ", "\t"])
    return "\n".join(joint.join(words[at : at + width]) for at in range(0, len(words), width))


def _plain(rng, steps, write):
    return rng.choice(["", *LABELS]) + _wrapped(rng, [write(step.event) for step in steps])


def _pgn(rng, steps, write):
    notes = ["", "", "", "!", "?!", " $14", " {not 5-5}", " ; a thought\n"]
    words = [
        (f"{step.number}. " if step.mover is Mark.X else "") + write(step.event) + rng.choice(notes)
        for step in steps
    ]
    tags = rng.choice(["", '[White "A"]\n[Black "B"]\n[FEN "startpos"]\n\n', '  [X "a"]\n'])
    return tags + " ".join(words)


def _sides(rng, steps, write):
    form = rng.choice(["{side}: {move}", "{side} {move}", "{move} ({side})"])
    words = [form.format(side=step.mover.name, move=write(step.event)) for step in steps]
    return _wrapped(rng, words)


def _names(rng, steps, write):
    names, colon = dict(zip(Mark, rng.choice(NAMES), strict=True)), rng.choice(["", ":"])
    return _wrapped(rng, [f"{names[step.mover]}{colon} {write(step.event)}" for step in steps])


def _table(rng, steps, write):
    joint, rows = rng.choice(["   ", "\t", ";", " | "]), [("No", "Side", "Move")]
    rows += [(str(n), step.mover.name, write(step.event)) for n, step in enumerate(steps, 1)]
    return "\n".join(map(joint.join, rows[rng.randrange(2) :]))


def _link(rng, steps, _write):
    moves = " ".join(str(step.event) for step in steps)
    actions = "".join(step.mover.value + NOTATIONS["index"](step.event) for step in steps)
    return "https://example.org/a?" + urlencode(
        rng.choice([{"moves": moves}, {"actions": actions}])
    )


LAYOUTS = {f.__name__[1:]: f for f in (_plain, _pgn, _sides, _names, _table, _link)}


def written(rng, game, layout, notation):
    text = LAYOUTS[layout](rng, game.steps, NOTATIONS[notation])
    if rng.random() < 0.5:
        text = rng.choice(TITLES) + rng.choice(["\n", "\n\n"]) + text
    if rng.random() < 0.2:
        zero = ord(rng.choice(ZEROS))
        text = text.translate({ord("0") + digit: zero + digit for digit in range(10)})
    for old, new in (("-", "–"), ("\n", " \n"), ("\n", "\r\n"), (". ", ".\u00a0")):
        text = text.replace(old, new) if rng.random() < 0.2 else text
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
