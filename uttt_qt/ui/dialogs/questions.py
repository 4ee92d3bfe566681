"""What is asked before help is taken, before playing from a position, and about a player."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.i18n import _
from uttt_qt.players.helped import Help
from uttt_qt.players.lineup import Seat
from uttt_qt.rules import Mark, Position
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.question import Answer, ask, confirm


def ask_before_help(
    parent: QWidget, settings: SettingsStore, kind: Help, proceed: Callable[[], object]
) -> None:
    if not settings.values.confirm_help:
        proceed()
        return
    title, yes = {
        Help.HINT: (_("Take a hint?"), _("Show the hint")),
        Help.UNDO: (_("Take back your move?"), _("Take it back")),
        Help.ANALYSIS: (_("Study this game before it is over?"), _("Study it")),
    }[kind]
    text = _("With help, a win does not raise your rating. A loss still lowers it.")
    no = _("Play without help")
    confirm(parent, title, text, (yes, proceed), no, lambda: settings.update(confirm_help=False))


def side_answers(marks: Iterable[Mark], play: Callable[[Mark], object]) -> list[Answer]:
    sides = ((_("Play {mark}", mark=mark.name), partial(play, mark)) for mark in marks)
    return [*sides, (_("Back"), None)]


def ask_for_opponent(
    parent: QWidget,
    position: Position,
    usual: Level,
    others: list[Seat],
    play: Callable[[Level | Seat | None, Mark], object],
) -> None:
    opponents: list[Level | Seat | None] = [*LADDER, *others, None]
    names = [*map(wording.level_label, LADDER), *(seat.shown_name for seat in others)]
    choices = Choices(lambda: _("Opponent"))
    choices.show_choices([*names, _("Two players")], LADDER.index(usual))
    text = _("{mark} moves first. The game is not scored or rated.", mark=position.turn.name)
    marks = (position.turn, position.turn.other)
    answers = side_answers(marks, lambda mark: play(opponents[choices.currentIndex()], mark))
    ask(parent, _("Play from here"), text, answers, icon="start", extra=choices)


def ask_for_whom(
    parent: QWidget, words: tuple[str, str, str], names: list[str], take: Callable[[int], object]
) -> None:
    """For what cannot be undone, so nobody is chosen at first. `words`: title, text and answer."""
    choices = Choices(lambda: _("Player"))
    choices.show_choices([_("Choose…"), *names], 0)
    answers = [(words[2], lambda: take(choices.currentIndex() - 1)), (_("Back"), None)]
    answer = ask(parent, words[0], words[1], answers, icon="alert", extra=choices).buttons[0]
    answer.setEnabled(False)
    choices.currentIndexChanged.connect(lambda place: answer.setEnabled(place > 0))
    choices.setFocus()
