"""The moves of a game file, with their `{comments}`, signs and `(side lines)`, as in PGN."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from uttt_qt.errors import IllegalMoveError, NotationError
from uttt_qt.i18n import _
from uttt_qt.rules.game import Step
from uttt_qt.rules.notation.moves import EVENT_TEXT
from uttt_qt.rules.notation.tokens import (
    CLOSE,
    JUDGEMENTS,
    OPEN,
    RESULTS,
    SIGNS,
    Comment,
    Located,
    Mover,
    fault,
)
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import TIMEOUT, Event, Mark
from uttt_qt.rules.time_control import format_clock, take_clock
from uttt_qt.rules.tree import MAX_NESTING, Node, Tree, too_deep

_SIGN_TEXT = {number: text for text, number in SIGNS.items()}
_NUMBERED_SIGN = re.compile(r"\$([0-9]{1,3})")
_MOST_SIGNS = 8
_MOVES_PER_LINE = 12


def read_tree(
    start: Position,
    tokens: Iterable[Located],
    parse: Callable[[str], Event],
    sides: Mapping[str, Mark],
) -> Tree:
    """`sides` has the movers whose side is known, in lower case. Others keep their first one."""
    reader = _Reader(Tree(start), parse, dict(sides))
    for token in tokens:
        try:
            reader.take(token)
        except (NotationError, IllegalMoveError) as error:
            raise fault(token, error) from error
    return reader.finish()


class _Reader:
    def __init__(self, tree: Tree, parse: Callable[[str], Event], sides: dict[str, Mark]) -> None:
        self._tree, self._node = tree, tree.root
        self._parse, self._sides = parse, sides
        # Where each side line that is open began, and the node to return to.
        self._opened: list[tuple[Located, Node]] = []
        # The comments before a side line's first move; None once the line has one.
        self._intro: list[str] | None = None
        # They are joined at the end, since adding each to the others would take quadratic time.
        self._comments: dict[Node, list[str]] = defaultdict(list)

    def take(self, token: Located) -> None:
        text = token.text
        if isinstance(token, Comment):
            (self._comments[self._node] if self._intro is None else self._intro).append(text)
        elif isinstance(token, Mover):
            self._check_mover(text)
        elif text == OPEN:
            self._open(token)
        elif text == CLOSE:
            self._close()
        elif text in SIGNS or text.startswith("$"):
            self._sign(text)
        elif text in RESULTS:
            raise NotationError(_("Nothing may follow the result."))
        else:
            self._play(text)

    def finish(self) -> Tree:
        if self._opened:
            raise fault(self._opened[-1][0], _("This side line is never closed."))
        for node, comments in self._comments.items():
            node.comment = " ".join(filter(None, comments))
            if node.step:
                node.comment, node.clock = take_clock(node.comment)
        self._tree.end_at(self._node)
        return self._tree

    def _check_mover(self, name: str) -> None:
        turn = self._node.position.turn
        if self._sides.setdefault(name.lower(), turn) is not turn:
            raise NotationError(_("The side to move here is {side}.", side=turn.name))

    def _open(self, token: Located) -> None:
        # What lies beyond the main line's end takes one pair of brackets more than its nesting.
        if len(self._opened) > MAX_NESTING:
            raise NotationError(too_deep())
        if self._intro is not None:
            raise NotationError(_("This must follow a move."))
        self._opened.append((token, self._node))
        self._node, self._intro = self._node.parent or self._node, []

    def _close(self) -> None:
        if not self._opened:
            raise NotationError(_("No side line is open here."))
        self._node = self._opened.pop()[1]
        self._comments[self._node] += self._intro or ()
        self._intro = None

    def _sign(self, text: str) -> None:
        numbered = _NUMBERED_SIGN.fullmatch(text)
        number = int(numbered[1]) if numbered else SIGNS.get(text)
        node = self._node
        if number is None or len(node.signs) >= _MOST_SIGNS:
            raise NotationError(_("A move takes a few signs, such as {example}.", example="?! $14"))
        if self._intro is not None or node.step is None:
            raise NotationError(_("This must follow a move."))
        if number not in node.signs:
            node.signs += (number,)

    def _play(self, text: str) -> None:
        parent = self._node
        event = TIMEOUT if text.lower() == str(TIMEOUT) else self._parse(text)
        node = self._node = self._tree.add(parent, event)
        if intro := " ".join(filter(None, self._intro or ())):
            if node is parent.children[0]:
                self._comments[node].append(intro)
            else:
                node.intro = f"{node.intro} {intro}".strip()
        self._intro = None


def needs_format_2(tree: Tree) -> bool:
    """Format 1 passes over comments, but has no signs, side lines or escapes."""
    return tree.has_side_lines or any(
        node.signs or "}" in node.comment or "{" in node.comment for node in tree.root.walk()
    )


def write_tree(tree: Tree, escapes: bool) -> Iterator[str]:
    return _Writer(escapes).main_line(tree)


def write_steps(steps: Sequence[Step]) -> Iterator[str]:
    """For a game without notes."""
    return map(_numbered, steps, [None, *steps])


def in_lines(words: Sequence[str]) -> list[str]:
    starts = range(0, len(words), _MOVES_PER_LINE)
    return [" ".join(words[start : start + _MOVES_PER_LINE]) for start in starts]


class _Writer:
    """Yields one piece of text for each move, with its number, notes and brackets."""

    def __init__(self, escapes: bool) -> None:
        self._escapes = escapes

    def main_line(self, tree: Tree) -> Iterator[str]:
        end = tree.end
        if tree.root.comment:
            yield self._comment(tree.root.comment)
        yield from self._line(tree.root, end, is_interrupted=True)
        if end.children:
            # A side line replaces a move, so what lies beyond the end repeats the last one.
            repeated = [_numbered(end.step, None)] if end.step else []
            yield from _bracketed([*repeated, *self._line(end, None, not repeated)])

    def _line(self, node: Node, end: Node | None, is_interrupted: bool) -> Iterator[str]:
        while node.children and node is not end:
            node, *others = node.children
            yield self._move(node, is_interrupted)
            for other in others:
                rest = self._line(other, None, bool(_note(other)))
                yield from _bracketed([self._move(other, True), *rest])
            is_interrupted = bool(others or _note(node))

    def _move(self, node: Node, is_interrupted: bool) -> str:
        assert node.step and node.parent  # noqa: PT018
        text = _numbered(node.step, None if is_interrupted else node.parent.step)
        if not (node.signs or node.intro or _note(node)):
            return text
        text += _signs_text(node.signs)
        return " ".join(filter(None, (self._comment(node.intro), text, self._comment(_note(node)))))

    def _comment(self, text: str) -> str:
        return text and "{" + (re.sub(r"[\\{}]", r"\\\g<0>", text) if self._escapes else text) + "}"


def _note(node: Node) -> str:
    clock = "" if node.clock is None else format_clock(node.clock)
    return f"{clock} {node.comment}" if clock and node.comment else clock or node.comment


def _signs_text(signs: Iterable[int]) -> str:
    """As they follow a move: the first as a sign if it is one, and the rest by number."""
    return "".join(
        _SIGN_TEXT[number] if number in _SIGN_TEXT and not place else f" ${number}"
        for place, number in enumerate(signs)
    )


def shown_signs(signs: Iterable[int]) -> str:
    """As a player reads them."""
    return "".join(
        _SIGN_TEXT.get(number) or f" {JUDGEMENTS.get(number, [f'${number}'])[0]}"
        for number in signs
    )


def _numbered(step: Step, follows: Step | None) -> str:
    """A reply that directly `follows` the move before it needs no number."""
    if follows and follows.number == step.number:
        return EVENT_TEXT[step.event]
    return f"{step.number}{'.' if step.mover is Mark.X else '...'} {EVENT_TEXT[step.event]}"


def _bracketed(words: list[str]) -> list[str]:
    words[0] = OPEN + words[0]
    words[-1] += CLOSE
    return words
