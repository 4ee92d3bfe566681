"""Finds where one game ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from uttt_qt.errors import UtttError
from uttt_qt.rules.notation.foreign import LINE_FORMS, letters, openspiel_history
from uttt_qt.rules.notation.form import LineForm, NewStart
from uttt_qt.rules.notation.moves import parse_event
from uttt_qt.rules.notation.scanner import (
    MAX_GAME_LENGTH,
    BadTag,
    Gap,
    Piece,
    Scanner,
    Tag,
    TextLine,
    too_long,
)
from uttt_qt.rules.notation.titles import CLEAR_MOVE, GAME_HEADING, WORD, is_title, without_dates
from uttt_qt.rules.notation.tokens import CLOSE, OPEN, Comment, LineError, Located, Tokenizer, fault
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Move
from uttt_qt.rules.tree import MAX_NODES, too_many

# The lines that the app writes, which need none of the rules for other people's text.
_OWN_LINE = re.compile(
    r"(?:[1-9]-[1-9] ?|[0-9]{1,5}\.++ ?|[ ()!?*]|\$[0-9]++|timeout|1-0|0-1|1/2-1/2)++"
)
_RESULT_AT_END = re.compile(r"(?:(?<![0-9-])(?:1 ?- ?0|0 ?- ?1|1/2 ?- ?1/2)|(?<!\*)\*)[ .,;|]*+$")
_BEFORE_MOVE_ONE = re.compile(r"(?<=[^-] )(?=1\.(?: \S|[0-9]-|[0-9]{2}|[^\W\d]))")
_FIRST_NUMBER = re.compile(r"([0-9]{1,5})\.")
_LATER_NUMBER = re.compile(r"(?<![0-9-])(?:[2-9]|[0-9]{2,5})(?:\.(?![0-9](?![0-9-]))|\) )")
_LEADING_NUMBER = re.compile(
    r'[|>#*" -]*+([0-9]{1,5})(?:[.):](?![0-9](?![0-9-]))|[ ,;|"]++(?=[0-9]-|[^\W\d]{1,2}\b))'
)
_CLOSING_TAGS = {"result", "termination"}


@dataclass
class Draft:
    """The text of one game, not yet checked."""

    tags: list[Tag] = field(default_factory=list)
    text: list[TextLine | Comment] = field(default_factory=list)
    errors: list[LineError] = field(default_factory=list)

    @property
    def line(self) -> int:
        starts = [*(tag.value for tag in self.tags[:1]), *self.text[:1]]
        return min([start.line for start in starts] + [e.line for e in self.errors[:1]], default=1)

    @property
    def tag_names(self) -> set[str]:
        return {tag.name.lower() for tag in self.tags}


def split_games(scanner: Scanner) -> Iterator[Draft]:
    """At least one draft, each as soon as its end is known."""
    splitter, start = _Splitter(), 0
    for piece in scanner:
        for draft in splitter.take(piece):
            yield draft
            start = scanner.offset
        is_long = scanner.offset - start > MAX_GAME_LENGTH
        if is_long or splitter.game.foreign_lines > MAX_NODES:
            yield from splitter.break_off()
            draft = splitter.game.draft
            first = Located(draft.line, scanner.text[start : start + 80].strip())
            error = too_long(first) if is_long else fault(first, too_many())
            yield Draft(errors=[*draft.errors[:1], error])
            scanner.skip_game()
            splitter, start = _Splitter(), scanner.offset
            if start == len(scanner.text):
                return
    yield from splitter.finish()


class _Game:
    """A draft, and what its moves so far say about where it ends."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.lines: list[str] = []
        self.result_line: int | None = None
        self.has_numbers = self.is_past_move_one = False
        self.depth = self.foreign_lines = 0
        self._position: Position | None = Position()
        self._replayed = self._tags_seen = 0
        self._tag_names: set[str] = set()

    def tag_names(self) -> set[str]:
        self._tag_names.update(tag.name.lower() for tag in self.draft.tags[self._tags_seen :])
        self._tags_seen = len(self.draft.tags)
        return self._tag_names

    def add_moves(self, words: TextLine, number: int | None) -> None:
        text = words.text
        self.draft.text.append(words)
        self.lines.append(text)
        self.has_numbers |= number is not None
        if not self.is_past_move_one:
            self.is_past_move_one = (number or 0) > 1 or bool(_LATER_NUMBER.search(text))
        self.depth = max(0, self.depth + text.count(OPEN) - text.count(CLOSE))
        if _RESULT_AT_END.search(text[-16:]) and (self.draft.tags or self.lines[1:] or text[3:]):
            self.result_line = words.line

    def may_be_a_title(self) -> bool:
        """One phrase with one move in it is to be refused by name, not counted as a game."""
        if self.draft.tags or self.has_numbers or self.result_line or len(self.lines) > 1:
            return False
        text = without_dates(self.lines[0])
        return bool(WORD.search(text)) and len(CLEAR_MOVE.findall(text)) == 1

    def is_played_out(self) -> bool:
        """Whether a bare list of moves has reached the end of a standard game."""
        if self.draft.tags:
            return False
        tokens = Tokenizer().split(" ".join(self.lines[self._replayed :]))
        self._replayed = len(self.lines)
        try:
            for event in (parse_event(token) for token in tokens if token not in ("X", "O")):
                if self._position is None or not isinstance(event, Move):
                    self._position = None
                    break
                self._position = self._position.play(event)
        except UtttError:
            self._position = None
        return bool(self._position and self._position.outcome)


class _Splitter:
    def __init__(self) -> None:
        self.game = _Game(Draft())
        # What has come since the moves broke off. The next moves show whose it is.
        self._held: Draft | None = None
        self._has_gap = self._has_heading = False

    def take(self, piece: Piece) -> Iterator[Draft]:
        if isinstance(piece, TextLine):
            yield from self._take_words(piece)
        elif isinstance(piece, Gap):
            if self._held and not self._has_gap and self._ends_the_game(self._held):
                self._release()
            self._has_gap = True
        elif isinstance(piece, Tag):
            tags = self.game.draft.tags
            if self._has_gap and not self.game.lines and tags and tags[0].name == piece.name:
                yield self._start_next()
            self._place(breaks_off=True).tags.append(piece)
        elif isinstance(piece, BadTag):
            self._place(breaks_off=True).errors.append(piece.error)
        elif isinstance(piece, LineError):
            self._place().errors.append(piece)
        else:
            self._place().text.append(piece)

    def break_off(self) -> Iterator[Draft]:
        """The game before, if the one that is being given up has had no moves yet."""
        if self._held:
            yield self._start_next()

    def finish(self) -> Iterator[Draft]:
        if self._held and (self._held.errors or self._repeats_a_tag()) and self._has_gap:
            yield self._start_next()
        self._release()
        yield self.game.draft

    def _place(self, breaks_off: bool = False) -> Draft:
        """The draft that takes anything but moves."""
        if not self.game.lines:
            self._has_gap = False
        elif self._held is None and (breaks_off or self._has_gap):
            self._held = Draft()
        return self._held or self.game.draft

    def _ends_the_game(self, held: Draft) -> bool:
        """Some people put the result's tag under the moves."""
        return bool(held.tags) and held.tag_names <= _CLOSING_TAGS and not self._repeats_a_tag()

    def _release(self) -> None:
        if self._held:
            self.game.draft.tags += self._held.tags
            self.game.draft.text += self._held.text
            self.game.draft.errors += self._held.errors
            self._held = None

    def _start_next(self) -> Draft:
        finished, self.game = self.game.draft, _Game(self._held or Draft())
        self._held, self._has_gap, self._has_heading = None, False, False
        return finished

    def _take_words(self, words: TextLine) -> Iterator[Draft]:
        if _OWN_LINE.fullmatch(words.text):
            for part in _cut_at_move_one(words):
                number = _FIRST_NUMBER.match(part.text)
                yield from self._take_moves(part, int(number[1]) if number else None)
            return
        for piece in _unpack(words, LINE_FORMS):
            if isinstance(piece, NewStart):
                has_game = self.game.lines and not self.game.may_be_a_title()
                if has_game or "position" in self.game.tag_names():
                    yield self._start_next()
            elif isinstance(piece, TextLine):
                for part in _cut_at_move_one(piece):
                    yield from self._take_title_or_moves(part)
            else:
                yield from self.take(piece)

    def _take_title_or_moves(self, words: TextLine) -> Iterator[Draft]:
        if GAME_HEADING.match(words.text) and self.game.lines:
            self._has_heading = True
        self.game.foreign_lines += 1
        text = without_dates(words.text)
        number = _LEADING_NUMBER.match(text.strip())
        is_bare = not (WORD.search(text) or is_title(text, letters.FORM.doubtful))
        if number or is_bare or CLEAR_MOVE.search(text):
            yield from self._take_moves(words, int(number[1]) if number else None)
        else:
            is_over = self._has_heading or self.game.result_line is not None
            self._place(breaks_off=is_over).text.append(words)

    def _take_moves(self, words: TextLine, number: int | None) -> Iterator[Draft]:
        if self.game.lines and self._starts_a_game(words, number):
            yield self._start_next()
        self._release()
        self._has_gap = self._has_heading = False
        self.game.add_moves(words, number)

    def _starts_a_game(self, words: TextLine, number: int | None) -> bool:
        game, held = self.game, self._held
        is_move_one = number == 1 and not words.text.startswith(("1..", "1. .."))
        if held and (held.tags or held.errors):
            is_apart = game.result_line or is_move_one or self._has_gap or self._repeats_a_tag()
            return bool(is_apart) and not game.may_be_a_title()
        is_history = openspiel_history.WHOLE_LINE.fullmatch
        if is_history(words.text) and is_history(game.lines[-1]):
            return True
        if number not in (None, 1) or _RESULT_AT_END.match(words.text):
            return False
        if game.result_line is not None:
            return number == 1 or words.line > game.result_line
        if self._has_heading or (is_move_one and self._has_gap):
            return not game.may_be_a_title()
        if is_move_one and game.is_past_move_one:
            return not game.depth
        return game.is_played_out() and words.line > game.draft.text[-1].line

    def _repeats_a_tag(self) -> bool:
        return bool(self._held and self._held.tag_names & self.game.tag_names())


def _cut_at_move_one(words: TextLine) -> list[TextLine]:
    if " 1." not in words.text:
        return [words]
    return [TextLine(words.line, part.strip()) for part in _BEFORE_MOVE_ONE.split(words.text)]


def _unpack(words: TextLine, forms: Sequence[LineForm]) -> Iterator[Piece | NewStart]:
    """The pieces that a line stands for."""
    (line, text), done = words, 0
    for found in forms[0].pattern.finditer(text) if forms else ():
        yield from _unpack(TextLine(line, text[done : found.start()].strip()), forms[1:])
        yield from forms[0].unpack(found, line)
        done = found.end()
    if rest := text[done:].strip():
        yield from _unpack(TextLine(line, rest), forms[1:]) if forms else [words]
