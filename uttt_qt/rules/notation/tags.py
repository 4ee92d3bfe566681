"""What the tags of a game say about its format, its start, its rules and its result."""

import re
from collections.abc import Mapping, Sequence

from uttt_qt.errors import NotationError, RecordError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.game import Game
from uttt_qt.rules.house_rules import DRAW_RULES, TURN_SECONDS, Penalty, Rules
from uttt_qt.rules.notation.positions import looks_like_position, parse_position
from uttt_qt.rules.notation.scanner import Tag
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.tokens import RESULTS, Located, fault
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Mark

NEWEST_FORMAT = 2
# These tags say what the Game itself knows, so they are written from it and never kept.
_GAME_TAGS = {"Format", "Rules", "TurnTimer", "Penalty", "Position", "Result"}
_FOREIGN_TAGS = {"FEN", "SetUp", "Variant", "FirstPlayer", *DRAW_RULES}
_GAME_TAGS |= _FOREIGN_TAGS
_OTHER_TAGS = "X O XLevel OLevel Date Termination Player1 Series ShotsFrom"
_SPELLING = {name.lower().replace("-", ""): name for name in (*_GAME_TAGS, *_OTHER_TAGS.split())}
_SPELLING |= dict.fromkeys(("rule", "ruleset", "gamerules", "gamevariant"), "Variant")
_SPELLING |= {
    start + what: "FEN"
    for start in ("start", "starting", "initial")
    for what in ("fen", "pos", "position", "state", "board")
}
# Names that other programs also use for other things, so that their value decides.
_MAYBE_START = ("start", "setup", "state", "board")
_MAYBE_FIRST = ("first", "firstplayer", "firstmove", "startingplayer", "tomove", "turn", "start")
_MAYBE_RULES = ("game", "gametype", "mode", "tiebreak")
_PLAYER_TAGS = (("white", "black"), ("player1", "player2"), ("playerx", "playero"))
_STANDARD_VARIANTS = {"", "standard", "normal", "classic", "default", "fromposition", "uttt"}
_STANDARD_VARIANTS |= {"ultimate", "ultimatetictactoe", "supertictactoe"}
_RESULT_WORDS = {"x": "1-0", "o": "0-1", "draw": "1/2-1/2", "in progress": "*", "": "*"}
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def collect_tags(found: Sequence[Tag]) -> dict[str, Located]:
    tags: dict[str, Located] = {}
    names = [tag.name for tag in found]
    is_ours = _was_stored_by_the_app(names)
    for written, value in found:
        name = _name_of(written, value)
        if is_ours and (name in _FOREIGN_TAGS or (name != written and name in names)):
            name = f"Former{written}"
        if tags.setdefault(name, value).text != value.text:
            raise fault(value, _("The tag {name} appears twice.", name=excerpt(name)))
    return tags


def _was_stored_by_the_app(names: list[str]) -> bool:
    """Release 1.0 kept tags such as FEN without obeying them, so in its files they mean nothing."""
    has_seats = not {"Player1", "XLevel", "OLevel"}.isdisjoint(names)
    return names[:1] == ["Format"] and has_seats and {"X", "O", "Result"}.issubset(names)


def _name_of(written: str, value: Located) -> str:
    name = written.lower().replace("_", "")
    if name in _MAYBE_START and looks_like_position(value.text):
        return "FEN"
    if name in _MAYBE_FIRST and _word(value) in ("x", "o"):
        return "FirstPlayer"
    if name in _MAYBE_RULES and any(rule in _word(value) for rule in DRAW_RULES):
        return "Variant"
    return written if name == "firstplayer" else _SPELLING.get(name, written)


def kept_tags(tags: Mapping[str, Located]) -> dict[str, str]:
    """The tags that describe the game. PGN's players become X and O as well."""
    kept = {
        name: value.text
        for name, value in tags.items()
        if name not in _GAME_TAGS or (name == "FirstPlayer" and not _names_a_side(value))
    }
    if "X" not in kept and "O" not in kept:
        lower = {name.lower(): value for name, value in kept.items()}
        for first, second in _PLAYER_TAGS:
            if second in lower or first == "white":
                kept |= {side: lower[n] for side, n in (("X", first), ("O", second)) if n in lower}
    return kept


def check_format(found: Sequence[Tag]) -> None:
    for name, value in found:
        if name.lower() == "format":
            _check_format(value)


def _names_a_side(place: Located) -> bool:
    return _word(place) in ("x", "o")


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _word(place: Located) -> str:
    return plain(place.text).lower()


def _check_format(place: Located) -> None:
    if _word(place) in map(str, range(1, NEWEST_FORMAT + 1)):
        return
    if re.fullmatch(r"[1-9][0-9]*", _word(place)):
        raise RecordError(
            _(
                "This game is in format {format}, which needs a newer version of the app.",
                format=excerpt(_word(place)),
            )
        )
    raise fault(place, _("The format must be a whole number, starting from 1."))


def _choice(place: Located, word: str, choices: list[str]) -> str:
    if word not in choices:
        cause = _("Expected one of these: {choices}.", choices=", ".join(choices))
        raise fault(Located(place.line, word), cause)
    return word


def read_start(tags: Mapping[str, Located]) -> Position:
    seconds, penalty = 0, Penalty.SKIP
    if (place := tags.get("TurnTimer")) and _word(place) not in ("", "0", "off"):
        seconds = int(_choice(place, _word(place), [str(choice) for choice in TURN_SECONDS]))
    if (place := tags.get("Penalty")) and _word(place):
        penalty = Penalty(_choice(place, _word(place), [choice.value for choice in Penalty]))
    rules = Rules.named(_draw_rules(tags), seconds, penalty)
    start = _position(tags, rules)
    if (place := tags.get("FirstPlayer")) and _word(place) == start.turn.other.value:
        if start != Position(rules=rules):
            raise fault(place, _("The side to move here is {side}.", side=start.turn.name))
        return Position(rules=rules, turn=Mark.O)
    return start


def _draw_rules(tags: Mapping[str, Located]) -> set[str]:
    names: set[str] = set()
    for tag in ("Rules", "Variant"):
        if (place := tags.get(tag)) and _bare(place.text) not in _STANDARD_VARIANTS:
            words = _word(place).replace(",", " ").replace("codingame", "most-boards").split()
            names.update(_choice(place, word, [*DRAW_RULES, "standard"]) for word in words)
    for name in DRAW_RULES:
        if (place := tags.get(name)) and _choice(place, _word(place), [*_YES, *_NO]) in _YES:
            names.add(name)
    return names


def _position(tags: Mapping[str, Located], rules: Rules) -> Position:
    places = [place for name in ("Position", "FEN") if (place := tags.get(name))]
    set_up = tags.get("SetUp")
    if set_up and _choice(set_up, _word(set_up), [*_YES, *_NO]) in _YES and not places:
        raise fault(set_up, _("The game is set up from a position, but none is given."))
    starts = {_parse_start(place, rules) for place in places}
    if len(starts) > 1:
        raise fault(places[1], _("The tag {name} appears twice.", name="Position"))
    return starts.pop() if starts else Position(rules=rules)


def _parse_start(place: Located, rules: Rules) -> Position:
    try:
        is_empty = _word(place) == "startpos"
        return Position(rules=rules) if is_empty else parse_position(place.text, rules)
    except NotationError as error:
        raise fault(place, error) from error


def apply_result(game: Game, stated: list[Located], termination: Located | None) -> Game:
    """A result that the moves do not reach was a resignation, a loss on time or an agreed draw."""
    is_on_time = termination and _word(termination) in ("time", "time forfeit")
    for place in stated:
        result = _choice(place, _RESULT_WORDS.get(_word(place), _word(place)), list(RESULTS))
        if result == "*":
            continue
        if game.outcome is None:
            loser = {"1-0": Mark.O, "0-1": Mark.X}.get(result)
            if is_on_time and loser is game.position.turn:
                game = game.lose_on_time()
            else:
                game = game.resign(loser) if loser else game.agree_draw()
        elif game.outcome.result != result:
            raise fault(place, _("The game's result is {result}.", result=game.outcome.result))
    return game
