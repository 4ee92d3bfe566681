import contextlib
import faulthandler
import itertools
import os
import random
import re
import time

import pytest
from samples import DATA, random_game
from writers import LAYOUTS, NOTATIONS, written

from uttt_qt.rules import Record, RecordError, format_record, parse_record
from uttt_qt.rules.notation.foreign import digit_pairs
from uttt_qt.rules.notation.reader import read_games
from uttt_qt.rules.notation.readings import AmbiguousError
from uttt_qt.rules.notation.record import assumptions_of

ROUNDS = int(os.environ.get("UTTT_WRITTEN_GAMES", "25"))
FUZZ_SECONDS = int(os.environ.get("UTTT_FUZZ_SECONDS", "0"))
JUNK = [
    *'()[]{}!?$"\\-/;:,.*|#%&=\n\r\t 0159xXoO½٣²\x00\ud800',
    *("\n\n", "1. ", "1...", "1-0", "5-5", "timeout", "Ann ", "Game 2", "?moves=", '[X "a"]'),
]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_game_in_any_form_is_read_right_or_refused_with_the_cause(layout, notation):
    rng, read = random.Random(layout + notation), 0
    for _round in range(ROUNDS):
        game = random_game(rng.random(), longest=rng.choice([3, 6, 12, 30, 81]))
        text = written(rng, game, layout, notation)
        try:
            record = parse_record(text)
        except RecordError as error:
            refusal = error
        else:
            # Numbers that are legal as the documented `53` are read so, with its warning.
            is_warned = digit_pairs.warning in assumptions_of(record)
            assert record.game == game or (notation == "index" and is_warned), text
            read += 1
            continue
        if isinstance(refusal, AmbiguousError):
            assert game in [reading.record.game for reading in refusal.readings], text
        else:
            assert re.match(r"Line \d+, at “.+”: \S", str(refusal)), text
    assert read > ROUNDS / 2


def mutated(rng, text, samples):
    for _edit in range(rng.randint(1, 6)):
        start = rng.randint(0, len(text))
        insert = rng.choice(JUNK if rng.random() < 0.85 else samples)
        repeats = rng.choice([2, 30, 3000 // len(insert)]) if rng.random() < 0.1 else 1
        text = text[:start] + insert * repeats + text[start + rng.choice([0, 0, 1, 2, 9]) :]
    return text


def check_reading(source):
    for found in read_games(source):
        if isinstance(found.record, Record):
            assert all(words() for words in assumptions_of(found.record))
            again = parse_record(text := format_record(found.record))
            assert (again.game, format_record(again)) == (found.record.game, text)
        else:
            assert len(str(found.record).splitlines()) == 1
    assert found.progress == 1


def test_no_text_crashes_or_hangs_the_reader():
    rng = random.Random(FUZZ_SECONDS)
    paths = sorted([*(DATA / "brought").iterdir(), *DATA.glob("*.utn")])
    samples = [path.read_text(encoding="utf-8", errors="replace") for path in paths]
    for layout, notation in itertools.product(LAYOUTS, NOTATIONS):
        text = written(rng, random_game(rng.random(), longest=8), layout, notation)
        with contextlib.suppress(UnicodeDecodeError):
            samples.append(text.decode())
    deadline, count = time.monotonic() + FUZZ_SECONDS, 0
    while count < 1000 or time.monotonic() < deadline:
        text, count = mutated(rng, rng.choice(samples), samples), count + 1
        encoding = rng.choice([None, "utf-8", "cp1251", "utf-16-le"])
        if FUZZ_SECONDS:
            faulthandler.dump_traceback_later(20, exit=True, file=2)
        try:
            check_reading(text.encode(encoding, errors="replace") if encoding else text)
        except Exception as error:
            error.add_note(f"{encoding}: {text!r}")
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()
    print(f"{count} texts")
