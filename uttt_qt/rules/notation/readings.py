"""Turns the text of one game into a record, by the one reading that is legal."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from uttt_qt.errors import RecordError
from uttt_qt.i18n import Words, _
from uttt_qt.rules.notation import assumptions
from uttt_qt.rules.notation.movetext import read_tree
from uttt_qt.rules.notation.positions import is_event, parse_event
from uttt_qt.rules.notation.record import Record, cut_short
from uttt_qt.rules.notation.scanner import Aside
from uttt_qt.rules.notation.scanner import TextLine as Run
from uttt_qt.rules.notation.splitter import Draft
from uttt_qt.rules.notation.tags import (
    apply_result,
    check_format,
    collect_tags,
    kept_tags,
    read_start,
)
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.tokens import RESULTS, Comment, Located, Tokenizer, fault, is_markup
from uttt_qt.rules.terms import Event, Mark

if TYPE_CHECKING:
    from uttt_qt.rules.notation.foreign.move_list import Layout

# The app writes these into every game that it stores, and ends each with its result.
_SIGNATURE = {"Format", "X", "O"}


class Reading(NamedTuple):
    label: Words
    record: Record


class AmbiguousError(RecordError):
    """Text that gives a different legal game in each of its `readings`."""

    readings: Sequence[Reading] = ()


def read_draft(draft: Draft) -> Record:
    # A newer format may have syntax that we cannot scan, and is still refused by name.
    check_format(draft.tags)
    if draft.errors:
        raise draft.errors[0]
    draft = _with_moves_from_a_tag(draft)
    game = _Attempts(draft)
    tokens = _tokens_of_a_game_file(draft)
    record = game.read_as_written(tokens) if tokens is not None else None
    record = record or game.read_as_laid_out()
    return _assuming(record, *_doubts(draft, record))


def _with_moves_from_a_tag(draft: Draft) -> Draft:
    moves = [tag for tag in draft.tags if tag.name.lower() in ("moves", "movetext", "actions")]
    if not moves or any(isinstance(p, Run) and p.text not in RESULTS for p in draft.text):
        return draft
    moves = [tag for tag in moves if not tag.value.text.isdecimal()]
    text = [Run(tag.value.line, plain(tag.value.text)) for tag in moves]
    return Draft([tag for tag in draft.tags if tag not in moves[:1]], [*text, *draft.text])


def _tokens_of_a_game_file(draft: Draft) -> list[Located] | None:
    """None unless there is nothing but moves, numbers, signs and comments."""
    tokenizer, tokens = Tokenizer(), list[Located]()
    for piece in draft.text:
        if isinstance(piece, Comment):
            tokens.append(piece)
        elif piece.text.startswith("* "):
            return None
        else:
            for word in tokenizer.split(piece.text):
                if not (is_event(word) or is_markup(word)):
                    return None
                tokens.append(Located(piece.line, word))
    return tokens


def _assuming(record: Record, *more: Words) -> Record:
    return replace(record, _assumptions=(*record._assumptions, *more)) if more else record


def _doubts(draft: Draft, record: Record) -> Iterator[Words]:
    if asides := [piece for piece in draft.text if isinstance(piece, Aside)]:
        from uttt_qt.rules.notation.foreign.titles import moves_in

        if aside := next((each for each in asides if moves_in(plain(each.text))), None):
            yield partial(assumptions.move_in_aside, aside.line)
    stated, found = record.tags.get("PlyCount", ""), len(record.game.steps)
    is_checked = stated.isdecimal() and len(stated) < 9 and "format" not in draft.tag_names
    if is_checked and int(stated) != found:
        yield partial(assumptions.other_length, int(stated), found)


class _Attempts:
    """Tries readings of one game, and remembers the fault of the one that got furthest."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._tags = draft, collect_tags(draft.tags)
        self._start, self._kept = read_start(self._tags), kept_tags(self._tags)
        self._sides: dict[str, Mark] = {}
        self._faults: list[tuple[int, RecordError]] = []

    def read_as_written(self, tokens: list[Located]) -> Record | None:
        """None if it fails where numbers may be counted in another way, or `Ed` be a name."""
        if not self._tags and all(isinstance(token, Comment) for token in tokens):
            raise RecordError(_("There is no game or position here."))
        record = self._try(tokens, parse_event)
        if record is None and not (_has_numbers(tokens) or any(t.text.istitle() for t in tokens)):
            raise self._faults[0][1]
        return record

    def read_as_laid_out(self) -> Record:
        from uttt_qt.rules.notation.foreign.move_list import layouts
        from uttt_qt.rules.notation.foreign.titles import SIDES

        names = {self._kept.get(mark.name, "").lower(): mark for mark in Mark}
        self._sides = (names if len(names) == 2 else {}) | SIDES
        readings: list[Reading] = []
        for layout in layouts(self._draft):
            for reading in self._readings(layout):
                if all(reading.record.game != other.record.game for other in readings):
                    readings.append(reading)
        if not readings:
            raise max(self._faults, key=operator.itemgetter(0))[1]
        if len(readings) > 1:
            raise _ambiguous(readings)
        return readings[0].record

    def _readings(self, layout: "Layout") -> Iterator[Reading]:
        from uttt_qt.rules.notation.foreign.move_list import is_number
        from uttt_qt.rules.notation.foreign.two_digits import systems_for

        try:
            tokens = layout.tokens()
        except RecordError as error:
            self._faults.append((0, error))
            return
        if not self._tags and all(isinstance(token, Comment) for token in tokens):
            cause = _("There is no game or position here.")
            raise fault(layout.titles[0], cause) if layout.titles else RecordError(cause)
        labels: list[Words] = [layout.label] if layout.doubtful else []
        skipped = tuple(dict.fromkeys(layout.passed_over))
        notes: list[Words] = [partial(assumptions.passed_over, skipped)] if skipped else []
        # `53` is documented as board 5, cell 3, so no other system competes with a legal game.
        if record := self._try(tokens, parse_event):
            yield Reading(partial(_joined, labels), _assuming(record, *notes))
            return
        moves = [t for t in tokens if is_number(t) or (type(t) is Located and is_event(t.text))]
        numbers = [move.text for move in moves if is_number(move)]
        if not numbers or len(numbers) < sum(move.text.lower() != "timeout" for move in moves):
            return
        for label, parse in systems_for(numbers, layout.is_column_first):
            if record := self._try(tokens, parse):
                record = _assuming(record, partial(assumptions.read_as, label), *notes)
                yield Reading(partial(_joined, [*labels, label]), record)

    def _try(self, tokens: list[Located], parse: Callable[[str], Event]) -> Record | None:
        tokens, tags = list(tokens), self._tags
        backwards = reversed(range(len(tokens)))
        last = next((place for place in backwards if not isinstance(tokens[place], Comment)), None)
        closing = tokens.pop(last) if last is not None and tokens[last].text in RESULTS else None
        remaining = iter(tokens)
        try:
            tree = read_tree(self._start, remaining, parse, self._sides)
            game = apply_result(tree.game, [p for p in (tags.get("Result"), closing) if p])
        except RecordError as error:
            self._faults.append((len(tokens) - operator.length_hint(remaining), error))
            return None
        if game.declared and not closing and tags.keys() >= _SIGNATURE:
            raise cut_short()
        kept = dict(self._kept)
        if game.declared and kept.get("Termination", "").lower() == game.declared.ending.value:
            del kept["Termination"]
        return Record(game, kept, parse is parse_event and _has_numbers(tokens), tree)


def _has_numbers(tokens: list[Located]) -> bool:
    return any(token.text.isdecimal() and type(token) is Located for token in tokens)


def _joined(labels: Sequence[Words]) -> str:
    return "; ".join(label() for label in labels)


def _ambiguous(readings: Sequence[Reading]) -> AmbiguousError:
    listed = " ".join(f"({place}) {each.label()}" for place, each in enumerate(readings, 1))
    error = AmbiguousError(
        _(
            "These moves can be read in several ways: {readings}. "
            "On the command line, choose one with {option}.",
            readings=listed,
            option="--reading N",
        )
    )
    error.readings = readings
    return error
