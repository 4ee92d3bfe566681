"""Every option, one row each. The file, its checks and the dialog all follow from this table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import partial
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.i18n import LANGUAGES, Words, _
from uttt_qt.players.lineup import LONGEST_NAME, Starter
from uttt_qt.rules import Mark, Penalty, Rules
from uttt_qt.rules.house_rules import DRAW_RULES, TURN_SECONDS
from uttt_qt.rules.time_control import TimeControl, parse_time_control

# Stands for a relay that was chosen, or may have been, in a file that can no longer be read.
UNKNOWN_RELAY = "?"
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Pixel = Annotated[int, Meta(gt=-100_000, lt=100_000)]


class Opponent(Enum):
    COMPUTER = "computer"
    HUMAN = "human"
    NETWORK = "network"


class ThemeChoice(Enum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class ExplorerPage(Enum):
    LINES = "lines"
    BOOK = "book"
    GAMES = "games"


class Tab(Enum):
    RULES = auto()
    GENERAL = auto()
    ONLINE = auto()


class Option(NamedTuple):
    """Where and how the dialog shows a setting. With `choices`, no other value is allowed."""

    tab: Tab
    title: Words
    about: Words | None = None
    choices: Callable[[], Mapping[Any, str]] | None = None
    about_choice: Callable[[Any], str] | None = None
    # The setting without which this one is switched off.
    needs: str = ""
    # Whether "Reset options" leaves it alone.
    is_kept: bool = False


def _option(default: object, *shown: Any, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(*shown, **more)})


def _draw_rule(rule: str) -> Any:
    words = (wording.draw_rule_name, wording.draw_rule_summary)
    return _option(False, Tab.RULES, *(partial(each, rule) for each in words))


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """Each row gives a type, a default and the words. One without words is only remembered."""

    starter: Starter = _option(Starter.PLAYER1, Tab.RULES, lambda: _("Who starts"))
    turn_seconds: int = _option(
        0,
        Tab.RULES,
        lambda: _("Time for each turn"),
        lambda: _(
            "Only people are timed, from the second move. Running out costs the turn, a board or "
            "the game, or a shot in the drinking game."
        ),
        lambda: {0: _("No timer")} | {count: wording.seconds(count) for count in TURN_SECONDS},
    )
    penalty: Penalty = _option(
        Penalty.SKIP,
        Tab.RULES,
        lambda: _("When a turn’s time runs out"),
        choices=lambda: {penalty: wording.penalty_name(penalty) for penalty in Penalty},
        about_choice=wording.penalty_summary,
        needs="turn_seconds",
    )
    clear_board: bool = _draw_rule("clear-board")
    clear_all: bool = _draw_rule("clear-all")
    most_boards: bool = _draw_rule("most-boards")

    @property
    def rules(self) -> Rules:
        chosen = [rule for rule, name in DRAW_RULES.items() if getattr(self, name)]
        seconds = self.turn_seconds if self.turn_seconds in TURN_SECONDS else 0
        penalty = self.penalty if seconds else Penalty.SKIP
        return Rules.named(chosen, seconds, penalty)


@dataclass(frozen=True, kw_only=True)
class PairOptions(HouseRules):
    """How two players play each other, as the first of them sees it."""

    # As a game's file has it, such as 180+2, or empty for none.
    clock: str = _option(
        "",
        Tab.RULES,
        lambda: _("Time for the whole game"),
        lambda: _(
            "3+2 is three minutes, and two seconds more for each move. Whoever runs out loses."
        ),
    )
    # None if the second player has the same.
    second_clock: str | None = None
    even_it_out: bool = False
    # Its place among the head starts, negative if the second player gets it. None to go by rating.
    head_start: int | None = None

    @property
    def mirrored(self) -> "PairOptions":
        """As the second sees it."""
        starters = {Starter.PLAYER1: Starter.PLAYER2, Starter.PLAYER2: Starter.PLAYER1}
        mirrored = replace(
            self,
            starter=starters.get(self.starter, self.starter),
            head_start=self.head_start and -self.head_start,
        )
        if self.second_clock is None:
            return mirrored
        return replace(mirrored, clock=self.second_clock, second_clock=self.clock)

    def clocks(self, first_mark: Mark) -> dict[Mark, TimeControl]:
        second = self.clock if self.second_clock is None else self.second_clock
        stated = {first_mark: self.clock, first_mark.other: second}
        return {m: control for m, text in stated.items() if (control := parse_time_control(text))}


@dataclass(frozen=True, kw_only=True)
class Settings(HouseRules):
    """Its house rules are those of releases up to 1.1, which storage/pair_options.py takes over."""

    # Empty until the player picks one: the system's language is used.
    language: str = _option(
        "", Tab.GENERAL, lambda: _("Language"), choices=lambda: LANGUAGES, is_kept=True
    )
    theme: ThemeChoice = _option(
        ThemeChoice.SYSTEM,
        Tab.GENERAL,
        lambda: _("Theme"),
        choices=lambda: dict(
            zip(ThemeChoice, (_("System theme"), _("Light"), _("Dark")), strict=True)
        ),
    )
    volume: Annotated[int, Meta(ge=0, le=100)] = _option(60, Tab.GENERAL, lambda: _("Volume"))
    animations: bool = _option(
        True,
        Tab.GENERAL,
        lambda: _("Animations"),
        lambda: _("Marks, won boards and the winning line are drawn with a short motion."),
    )
    preview: bool = _option(
        True,
        Tab.GENERAL,
        lambda: _("Show where a move sends"),
        lambda: _("Pointing at a cell draws an arrow to the board that it sends to."),
    )
    coordinates: bool = _option(
        False,
        Tab.GENERAL,
        lambda: _("Always number boards and cells"),
        lambda: _("Otherwise they show with “Details”, in Analysis, and when you look back."),
    )
    confirm_help: bool = _option(
        True,
        Tab.GENERAL,
        lambda: _("Ask before help"),
        lambda: _("Ask before a hint, an undo or analysis keeps a win from being rated."),
    )
    confirm_close: bool = _option(
        True,
        Tab.GENERAL,
        lambda: _("Ask before closing"),
        lambda: _("Ask when the window is closed in the middle of a game."),
    )
    # It is kept since its default, the public relay, is less private than any other.
    relay: str = _option(
        "",
        Tab.ONLINE,
        lambda: _("Relay"),
        lambda: _(
            "The ntfy server that passes on the moves of games that you invite to. Leave it "
            "empty for the public one. Your invitation tells your friend’s app which it is."
        ),
        is_kept=True,
    )
    # None until the player has named some, or none.
    mailboxes: str | None = _option(
        None,
        Tab.ONLINE,
        lambda: _("Mailboxes"),
        lambda: _(
            "Nostr relays, with commas between them, at which a move is also left if your friend "
            "has not got it after a minute. Each sees your internet address. Your friend must use "
            "at least one of the same. Leave it empty for none."
        ),
        is_kept=True,
    )
    player1: _Name = ""
    player2: _Name = ""
    # Who had the two seats when another name first took one: see players/pairs.py.
    score_owners: tuple[_Name, ...] = ()
    opponent: Opponent = Opponent.COMPUTER
    # The rail switches it.
    sound: bool = True
    offer_tutorial: bool = True
    show_moves: bool = False
    show_details: bool = False
    # In Analysis: whether the engine is switched on, and what the explorer lists.
    engine_is_on: bool = True
    explorer: ExplorerPage = ExplorerPage.LINES
    geometry: tuple[_Pixel, ...] = ()
    maximised: bool = False
    last_folder: str = ""
    # How often the score has been reset, for each pair of players.
    score_resets: dict[str, int] = field(default_factory=dict)
    # Only releases up to 1.1 wrote these. storage/players.py takes them over.
    players: tuple[_Name, ...] = ()
    level: Level | None = None
    levels: dict[str, str] = field(default_factory=dict)

    @property
    def owners(self) -> tuple[str, ...]:
        return self.score_owners if len(self.score_owners) == 2 else (self.player1, self.player2)


def _rows(table: type) -> dict[str, Option]:
    return {row.name: row.metadata["option"] for row in fields(table) if row.metadata}


DEFAULTS = Settings()
OPTIONS = {name: row for name, row in _rows(Settings).items() if row.tab is not Tab.RULES}
PAIR_OPTIONS = _rows(PairOptions)
