"""The message catalogs and the locale's formats. Nothing here needs Qt."""

import datetime
import gettext
import re
from collections.abc import Callable, Iterable

from uttt_qt.system.assets import TRANSLATIONS

# Text that is worded each time it is shown, so that it follows a change of language.
Words = Callable[[], str]

DOMAIN = "uttt"
ENGLISH = "en"
# Each language is listed under its own name, whatever the current one is.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "it": "Italiano",
    "fr": "Français",
    "nl": "Nederlands",
    "ar": "العربية",
}
_RIGHT_TO_LEFT = {"ar"}
_ISOLATE, _END_ISOLATE, _RIGHT_TO_LEFT_MARK = "\u2068", "\u2069", "\u200f"

_language = ENGLISH
_catalog = gettext.NullTranslations()


def language() -> str:
    return _language


def is_right_to_left() -> bool:
    return _language in _RIGHT_TO_LEFT


def best_language(wanted: Iterable[str]) -> str:
    """The first of these locale names that we speak: `de_AT` gives `de`, no match English."""
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in wanted)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def set_language(code: str) -> None:
    global _language, _catalog
    _language = code
    _catalog = gettext.translation(DOMAIN, TRANSLATIONS, [code], fallback=True)


def _(message: str, /, **values: object) -> str:
    """Translate a whole sentence and fill in its named placeholders."""
    return _fill(_catalog.gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a sentence whose form depends on `count`, which fills `{count}`."""
    return _fill(_catalog.ngettext(singular, plural, count), {"count": count, **values})


def _fill(template: str, values: dict[str, object]) -> str:
    shown = {
        name: format_number(value) if isinstance(value, int) else str(value)
        for name, value in values.items()
    }
    if not is_right_to_left():
        return template.format_map(shown)
    # Isolating each value keeps `5-3` in order, and the leading mark keeps a sentence that
    # starts with X or O from being laid out left to right.
    isolated = {name: f"{_ISOLATE}{text}{_END_ISOLATE}" for name, text in shown.items()}
    return _RIGHT_TO_LEFT_MARK + template.format_map(isolated)


def join_facts(facts: Iterable[str]) -> str:
    """In one line that runs the language's way, even if it starts with a name in another script."""
    stated = list(filter(None, facts))
    if not (stated and is_right_to_left()):
        return " · ".join(stated)
    return _RIGHT_TO_LEFT_MARK + " · ".join(f"{_ISOLATE}{fact}{_END_ISOLATE}" for fact in stated)


def left_to_right(figure: str) -> str:
    """A figure with signs in it, such as 3+2, reads the same way in every language."""
    return f"\u202a{figure}\u202c" if is_right_to_left() else figure


def format_number(number: int) -> str:
    if abs(number) < 1000:
        return str(number)
    # Babel is imported late throughout, since the start screen seldom needs it.
    from babel import numbers

    return numbers.format_decimal(number, locale=_language)


def format_change(number: int) -> str:
    from babel import numbers

    return numbers.format_decimal(number, "+#,##0;−#,##0" if number else "±0", locale=_language)


def format_percent(fraction: float) -> str:
    from babel import numbers

    return numbers.format_percent(round(fraction, 2), locale=_language)


def format_date(day: datetime.date, known: int = 3) -> str:
    """With only so many of its year, month and day."""
    from babel import dates

    if known < 3:
        return dates.format_skeleton(("y", "yMMM")[known - 1], day, locale=_language)
    return dates.format_date(day, "medium", locale=_language)


def format_moment(seconds: float) -> str:
    """The day and the time of day here."""
    from babel import dates

    moment = datetime.datetime.fromtimestamp(seconds)
    day = dates.format_skeleton("MMMd", moment.date(), locale=_language)
    time = dates.format_time(moment.time(), "short", locale=_language)
    return f"{day}{'،' if is_right_to_left() else ','} {time}"
