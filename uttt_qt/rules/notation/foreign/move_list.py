"""Moves as people lay them out: under titles, in tables and lists, or as bare numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from uttt_qt.i18n import _
from uttt_qt.rules.notation.foreign import titles as prose
from uttt_qt.rules.notation.foreign.named_moves import stray, with_movers
from uttt_qt.rules.notation.foreign.titles import Moves
from uttt_qt.rules.notation.positions import is_event
from uttt_qt.rules.notation.scanner import TextLine
from uttt_qt.rules.notation.splitter import Draft
from uttt_qt.rules.notation.tokens import Comment, Located, Tokenizer, fault, is_markup

# Each pattern, and what takes its place, to bring a line into the shape of a game file's.
_TIDYING = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:[-*•·>#]++ )++|\*\*++|`++|^[-=_+|:~ ]++$", " "),
        (r"\(([xo])\)", r" \1 "),
        (r"\br([0-9])c([0-9])\b", r" \1 \2 "),
        (r"\( ?([0-9])(?:, ?| )([0-9]) ?\)", r" \1 \2 "),
        (r"\b(player) ?([12])\b", r"\1\2"),
        (r"\b([xo])[-=.@]?(?=[0-9])", r"\1 "),
        (r"(?<=[0-9]-[0-9])[.#+]++(?![0-9])", " "),
        (r"(?<![\w-])([0-9]++):(?![0-9]++(?![0-9-]))", r"\1. "),
        (r"""[|"“”„«»\[\]<→]|(?<!-)-*+>|(?<!\w)['‘’]|['‘’](?!\w)""", " "),
        (r"(?<![0-9]) -++ | -++ (?![0-9])", " "),
        (r"(?<![0-9]) ?:", ": "),
        (r"(?<=[^\W\d][0-9]):", ": "),
    )
]
_JOINED_DIGITS = re.compile(r"(?<![\w./:-])([0-9])[./:]([0-9])(?![\w./:-])")
_LONE_DIGIT = re.compile(r"(?<![\w./:-])[0-9](?![\w./:)-])")
_MEASURE = re.compile(
    r"(?<![^ |,;(])\(?(?:[0-9]++(?::[0-9]{2})++|[0-9.]++(?:m?s|%)|[+-][0-9]++\.[0-9]++)"
    r"(?:(?<=\))|\)?)(?![^ |,;])"
)
_MOST_DOUBTFUL = 3
_COLUMN_FIRST = re.compile(r"\b(?:col(?:umn)?s?\W++(?:and )?rows?|x\W++y)\b", re.IGNORECASE)


@dataclass
class Layout:
    """One way to tell the titles from the moves."""

    lines: list[TextLine | Comment]
    titles: list[TextLine]
    # The line that is a title in one layout and moves in another.
    doubtful: TextLine | None = None
    passed_over: list[str] = field(default_factory=list)

    @property
    def is_column_first(self) -> bool:
        return any(_COLUMN_FIRST.search(title.text) for title in self.titles)

    def label(self) -> str:
        assert self.doubtful
        if self.doubtful in self.titles:
            return _("line {line} is a title", line=self.doubtful.line)
        return _("line {line} holds moves", line=self.doubtful.line)

    def tokens(self) -> list[Located]:
        """The moves with their movers, signs and comments. The rest goes to `passed_over`."""
        self.passed_over += (title.text for title in self.titles if re.search(r"\w", title.text))
        self._check_first_line()
        tokenizer, tokens = Tokenizer(), list[Located]()
        for piece in self.lines:
            if isinstance(piece, Comment):
                tokens.append(piece)
            else:
                words = tokenizer.split(self._tidy(piece.text))
                tokens += (Located(piece.line, word) for word in words)
        return with_movers(_read_bare_numbers(tokens), self.passed_over)

    def _check_first_line(self) -> None:
        """A phrase with a move in it, above move 1, would put that move before the game."""
        lines = [line for line in self.lines if isinstance(line, TextLine)]
        numbers = (prose.leading_number(line.text) for line in lines)
        if not lines or next(numbers) is not None or not prose.is_worded(lines[0].text):
            return
        if next(filter(None, numbers), None) == 1 and prose.moves_in(lines[0].text):
            raise stray(lines[0])

    def _tidy(self, text: str) -> str:
        for pattern in (prose.HEADING, *([_MEASURE] if prose.count_clear_moves(text) else [])):
            self.passed_over += pattern.findall(text)
            text = pattern.sub(" ", text)
        if not _LONE_DIGIT.search(text):
            text = _JOINED_DIGITS.sub(r"\1 \2", text)
        for pattern, replacement in _TIDYING:
            text = pattern.sub(replacement, text)
        return text


def layouts(draft: Draft) -> Iterator[Layout]:
    """One layout, or several if the first lines could be titles as well as moves."""
    text = draft.text
    words = {place: piece for place, piece in enumerate(text) if isinstance(piece, TextLine)}
    kinds = {place: prose.moves_in(piece.text) for place, piece in words.items()}
    with_moves = [place for place, kind in kinds.items() if kind]
    sure = [place for place in with_moves if prose.is_surely_moves(words[place].text)]
    # Above a tag, only what is surely moves can be.
    last_tag = draft.tags[-1].value.line if draft.tags else 0
    below_tags = [place for place in with_moves if words[place].line >= last_tag]
    sure = sure or [place for place in below_tags if _ends_in_a_move(words[place].text)]
    first = (sure or below_tags or [len(text)])[0]
    last = with_moves[-1] if with_moves else -1
    number = prose.leading_number(words[first].text) if first in words else None
    titles = {p for p in words if p < first and _is_title(words[p], number)}
    if first not in words and draft.tags:
        titles = {p for p in titles if words[p].line < draft.tags[0].value.line}
    titles |= {p for p in words if p > last >= first and prose.is_sentence(words[p].text)}

    def layout(titles: set[int], doubtful: TextLine | None = None) -> Layout:
        lines = [piece for place, piece in enumerate(text) if place not in titles]
        return Layout(lines, [words[place] for place in sorted(titles)], doubtful)

    if not sure or number == 1:
        yield layout(titles)
        return
    alike = {kinds[place] for place in sure} | {Moves.TIMEOUT}
    above = [place for place in below_tags if place < first]
    openings = Counter(words[place].text.split()[0] for place in with_moves)
    labelled = {place for place in above if _is_labelled(words[place].text, openings)}
    titles -= {place for place in labelled if kinds[place] in alike}
    doubtful = [p for p in above if p in titles and (kinds[p] in alike or p in labelled)]
    for place in doubtful[:_MOST_DOUBTFUL]:
        yield layout(titles - {p for p in doubtful if p >= place}, words[place])
    if len(doubtful) <= _MOST_DOUBTFUL:
        yield layout(titles, words[doubtful[-1]] if doubtful else None)


def _is_title(line: TextLine, next_number: int | None) -> bool:
    """A numbered line above move 2 is move 1, however little it looks like it."""
    if (next_number or 0) > 1 and prose.leading_number(line.text) is not None:
        return False
    return not all(map(is_markup, Tokenizer().split(line.text)))


def _ends_in_a_move(text: str) -> bool:
    return prose.moves_in(text.split()[-1].strip("()")) in (Moves.NUMBERS, Moves.LETTERS)


def _is_labelled(text: str, openings: Counter[str]) -> bool:
    """Whether a label with a colon leads this line, or a name that leads another too."""
    label, colon, rest = text.partition(":")
    has_label = bool(colon and prose.moves_in(rest)) and label[-1:].isalpha()
    return has_label or openings[text.split()[0]] > 1


def is_number(token: Located) -> bool:
    return type(token) is Located and token.text.replace(" ", "").isdecimal()


def _read_bare_numbers(tokens: list[Located]) -> list[Located]:
    """Drop the numbers of a table's rows, and join digits that name a cell together."""
    others = [t.text for t in tokens if type(t) is Located and not is_number(t)]
    has_other_moves = any(
        is_event(text) and text.lower() != "timeout" and not (len(text) == 2 and text.istitle())
        for text in others
    )
    if has_other_moves:
        return list(_without_counting(tokens))
    return _paired(_without_row_numbers(tokens))


def _without_counting(tokens: Sequence[Located]) -> Iterator[Located]:
    """Among moves that are not numbers, a number that counts on is a move number."""
    last, line, has_begun = 0, 0, False
    waiting: Located | None = None
    for token in tokens:
        if is_number(token) and len(token.text) < 6 and not waiting:
            number = int(token.text)
            counts_on = number == last + 1 or (number == last and token.line > line)
            if counts_on and (last or not has_begun):
                last, line, waiting = number, token.line, token
                continue
        if is_event(token.text):
            waiting, has_begun = None, True
        line = token.line
        yield token
    if waiting:
        yield waiting


def _without_row_numbers(tokens: list[Located]) -> list[Located]:
    """Among moves that are numbers, it takes a whole column that counts up from 1."""
    rows: dict[int, list[int]] = {}
    for place, token in enumerate(tokens):
        if is_number(token):
            rows.setdefault(token.line, []).append(place)
        elif token.text.lower() == "timeout" and token.line in rows:
            rows[token.line] += (place, place)
    column = [tokens[row[0]].text for row in rows.values()]
    counts = any(
        column == [str(place // repeat + 1) for place in range(len(column))] for repeat in (1, 2)
    )
    is_digits = all(len(tokens[p].text) in (1, 7) for row in rows.values() for p in row[1:])
    fits = all(len(row) > 1 and (len(row) % 2 or not is_digits) for row in rows.values())
    if not (counts and fits and len(rows) > 1):
        return tokens
    dropped = {row[0] for row in rows.values()}
    return [token for place, token in enumerate(tokens) if place not in dropped]


def _paired(tokens: list[Located]) -> list[Located]:
    if any(len(token.text) > 1 for token in tokens if is_number(token)):
        return tokens
    paired, remaining = [], iter(tokens)
    for token in remaining:
        if is_number(token):
            other = next(remaining, None)
            if other is None or not is_number(other) or other.line != token.line:
                raise fault(token, _("A move takes two numbers, such as {example}.", example="5-3"))
            token = Located(token.line, f"{token.text} {other.text}")
        paired.append(token)
    return paired
