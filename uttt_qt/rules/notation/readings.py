"""Turns the text of one game into a record, by the one reading that is legal."""

import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from uttt_qt.errors import RecordError, UtttError, excerpt
from uttt_qt.i18n import Words, _
from uttt_qt.rules.game import Game
from uttt_qt.rules.notation.columns import without_other_columns
from uttt_qt.rules.notation.foreign import (
    CERTAIN_FORMS,
    OTHER_FORMS,
    digit_pairs,
    openspiel_history,
    two_digits,
)
from uttt_qt.rules.notation.form import MoveForm
from uttt_qt.rules.notation.layout import move_pattern, read_layout, titles_in
from uttt_qt.rules.notation.movers import SIDES, stray
from uttt_qt.rules.notation.moves import EVENTS, is_event, parse_event
from uttt_qt.rules.notation.movetext import read_tree
from uttt_qt.rules.notation.record import Record, cut_short
from uttt_qt.rules.notation.scanner import Aside, TextLine
from uttt_qt.rules.notation.splitter import Draft
from uttt_qt.rules.notation.tags import (
    apply_result,
    check_format,
    collect_tags,
    kept_tags,
    read_start,
)
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.titles import ANY_NUMBER, is_title
from uttt_qt.rules.notation.tokens import RESULTS, Comment, Located, Tokenizer, fault, is_markup
from uttt_qt.rules.terms import Event, Mark
from uttt_qt.rules.tree import Tree

# The app writes these into every game that it stores, and ends each with its result.
_SIGNATURE = {"Format", "X", "O"}
_BARE_MOVE = re.compile("[1-9]-[1-9]")
_BARE_MOVES = re.compile(r"((?:(?:[0-9]++\. )?[1-9]-[1-9] )++)(?:(1-0|0-1|1/2-1/2|\*) )?")


class Reading(NamedTuple):
    label: Words
    record: Record


class AmbiguousError(RecordError):
    """Text that gives a different legal game in each of its `readings`."""

    readings: Sequence[Reading] = ()


def read_draft(draft: Draft, code_page: str | None) -> Record:
    # A newer format may have syntax that we cannot scan, and is still refused by name.
    check_format(draft.tags)
    if draft.errors:
        raise draft.errors[0]
    draft = _with_moves_from_a_tag(draft)
    readings = [
        Reading(label, _assuming(record, *_doubts(draft, record, code_page)))
        for label, record in _Reader(draft).readings()
    ]
    if len(readings) == 1:
        return readings[0].record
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
    raise error


def _with_moves_from_a_tag(draft: Draft) -> Draft:
    moves = [tag for tag in draft.tags if tag.name.lower() in ("moves", "movetext", "actions")]
    if not moves or any(isinstance(p, TextLine) and p.text not in RESULTS for p in draft.text):
        return draft
    moves = [tag for tag in moves if not tag.value.text.isdecimal()]
    text = [TextLine(tag.value.line, plain(tag.value.text)) for tag in moves]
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


def _doubts(draft: Draft, record: Record, code_page: str | None) -> Iterator[Words]:
    asides = (each for each in draft.text if isinstance(each, Aside))
    if aside := next((each for each in asides if not is_title(plain(each.text), ANY_NUMBER)), None):
        yield lambda: _(
            "Line {line}: what follows the semicolon was kept as a comment.", line=aside.line
        )
    stated, found = record.tags.get("PlyCount", ""), len(record.game.steps)
    is_checked = stated.isdecimal() and len(stated) < 9 and "format" not in draft.tag_names
    if is_checked and int(stated) != found:
        yield lambda: _(
            "The number of moves is {found}, but the tag PlyCount says {stated}.",
            found=found,
            stated=int(stated),
        )
    texts = (*(tag.value for tag in draft.tags), *draft.text)
    if code_page and not all(each.text.isascii() for each in texts):
        yield lambda: _(
            "The file is not UTF-8, and was read as {encoding}. Names and comments may be garbled.",
            encoding=code_page,
        )


def _read_as(label: Words) -> str:
    return _("This was read as follows: {reading}.", reading=label())


def _passed_over(texts: Sequence[str]) -> str:
    return _("This text was not read as moves: “{text}”.", text=excerpt(" … ".join(texts), 120))


class _Reader:
    """Tries each form. If none fits, the fault is that of the one that most of the text is in."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._tags = draft, collect_tags(draft.tags)
        self._start, self._kept = read_start(self._tags), kept_tags(self._tags)
        names = {self._kept.get(mark.name, "").lower(): mark for mark in Mark}
        self._sides = (names if len(names) == 2 else {}) | SIDES
        # Each with the amount of text in its form, and how far it got.
        self._faults: list[tuple[int, int, RecordError]] = []

    def readings(self) -> list[Reading]:
        if record := self._without_notes():
            return [Reading(str, record)]
        if (tokens := _tokens_of_a_game_file(self._draft)) is not None:
            if not self._tags and all(isinstance(token, Comment) for token in tokens):
                raise RecordError(_("There is no game or position here."))
            words = [token.text for token in tokens if type(token) is Located]
            has_pairs = any(map(str.isdecimal, words))
            if record := self._replay(tokens, parse_event, 0):
                return [Reading(str, _assuming(record, *[digit_pairs.warning] * has_pairs))]
            # Numbers may be counted in another way, and `Ed` may be a name.
            if not (has_pairs or any(map(str.istitle, words))):
                raise self._faults[0][2]
        text, found = list(without_other_columns(self._draft.text)), list[Reading]()
        for form in (*CERTAIN_FORMS, *OTHER_FORMS):
            found += self._in_form(text, form)
            if found and form in CERTAIN_FORMS:
                return found[:1]
        found += self._as_history(text, is_read=bool(found))
        if found:
            games = [reading.record.game for reading in found]
            return [found[place] for place, game in enumerate(games) if games.index(game) == place]
        if self._faults:
            raise max(self._faults, key=operator.itemgetter(0, 1))[2]
        return [self._without_moves(text)]

    def _without_notes(self) -> Record | None:
        """Most games of a collection are bare moves, which need no tree. Any fault does."""
        pieces = self._draft.text
        found = _BARE_MOVES.fullmatch(" ".join([piece.text for piece in pieces]) + " ")
        if not found or any(isinstance(piece, Comment) for piece in pieces):
            return None
        closing = Located(pieces[-1].line, found[2]) if found[2] else None
        try:
            game = Game(self._start).play_all(map(EVENTS.__getitem__, _BARE_MOVE.findall(found[1])))
            game = self._with_result(game, closing)
        except UtttError:
            return None
        return self._record(game, closing, None)

    def _without_moves(self, text: list[Located]) -> Reading:
        """Only titles above a tag or a position are left to read."""
        lines = [piece for piece in text if isinstance(piece, TextLine)]
        words = [line for line in lines if re.search(r"\w", line.text) and line.text not in RESULTS]
        if not self._tags and all(is_title(line.text, ANY_NUMBER) for line in words):
            cause = _("There is no game or position here.")
            raise fault(words[0], cause) if words else RecordError(cause)
        first_tag = self._draft.tags[0].value.line if self._tags else math.inf
        for line in words:
            if line.line > first_tag or not is_title(line.text, ANY_NUMBER):
                raise stray(line)
        rest = [piece for piece in text if isinstance(piece, Comment) or piece.text in RESULTS]
        if not (record := self._replay(rest, parse_event, 0)):
            raise self._faults[0][2]
        skipped = [line.text for line in words]
        return Reading(str, _assuming(record, *[partial(_passed_over, skipped)] * bool(skipped)))

    def _in_form(self, text: list[Located], form: MoveForm) -> Iterator[Reading]:
        titles = dict.fromkeys(titles_in(text, form))
        text = [piece for piece in text if isinstance(piece, Comment) or piece not in titles]
        lines = "\n".join(piece.text for piece in text if isinstance(piece, TextLine))
        amount = sum(map(len, re.findall(move_pattern(form), lines, re.IGNORECASE)))
        if not (amount and re.search(form.needs, lines)):
            return
        for has_row_numbers in (False, True)[: 1 + bool(re.match(r'[| "]*+1[ ,;|"].*\n', lines))]:
            skipped = [title.text for title in titles if re.search(r"\w", title.text)]
            heading = " ".join([*skipped, *self._tags])
            try:
                tokens = read_layout(text, form, has_row_numbers, skipped)
            except RecordError as error:
                self._faults.append((amount, 0, error))
                continue
            notes: list[Words] = [partial(_passed_over, [*dict.fromkeys(skipped)])] * bool(skipped)
            notes += [digit_pairs.warning] * (form is digit_pairs.FORM)
            for parse, label in form.spellings(heading):
                if record := self._replay(tokens, parse, amount):
                    how = [partial(_read_as, label)] if label else []
                    yield Reading(label or str, _assuming(record, *how, *notes))

    def _as_history(self, text: list[Located], is_read: bool) -> Iterator[Reading]:
        """Nearly any numbers are a legal history. So pairs, even with a slip in them, go first."""
        titles = titles_in(text, two_digits.FORM)
        lines = [piece for piece in text if isinstance(piece, TextLine) and piece not in titles]
        if not openspiel_history.is_history(lines):
            return
        moves = list(openspiel_history.moves_in(lines, self._start))
        pairs_read = max((reached for _amount, reached, _error in self._faults), default=0)
        is_spaced = openspiel_history.is_spaced(lines)
        if is_spaced and (is_read or pairs_read > len(moves) / 4 + 1):
            return
        amount = 0 if is_spaced else sum(len(line.text) for line in lines)
        if record := self._replay(moves, parse_event, amount):
            skipped = [title.text for title in titles if re.search(r"\w", title.text)]
            notes = [partial(_passed_over, skipped)] * bool(skipped)
            label = openspiel_history.label
            yield Reading(label, _assuming(record, partial(_read_as, label), *notes))

    def _replay(
        self, tokens: list[Located], parse: Callable[[str], Event], amount: int
    ) -> Record | None:
        tokens = list(tokens)
        backwards = reversed(range(len(tokens)))
        last = next((place for place in backwards if not isinstance(tokens[place], Comment)), None)
        closing = tokens.pop(last) if last is not None and tokens[last].text in RESULTS else None
        remaining = iter(tokens)
        try:
            tree = read_tree(self._start, remaining, parse, self._sides)
            game = self._with_result(tree.game, closing)
        except RecordError as error:
            self._faults.append((amount, len(tokens) - operator.length_hint(remaining), error))
            return None
        tree.declared = game.declared
        return self._record(game, closing, tree)

    def _with_result(self, game: Game, closing: Located | None) -> Game:
        stated = [place for place in (self._tags.get("Result"), closing) if place]
        return apply_result(game, stated, self._tags.get("Termination"))

    def _record(self, game: Game, closing: Located | None, tree: Tree | None) -> Record:
        if game.declared and not closing and self._tags.keys() >= _SIGNATURE:
            raise cut_short()
        kept = dict(self._kept)
        if game.declared and kept.get("Termination", "").lower() == game.declared.ending.value:
            del kept["Termination"]
        return Record(game, kept, tree)
