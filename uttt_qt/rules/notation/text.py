"""Text as people save and paste it: its encodings and its typographic stand-ins."""

import codecs
import contextlib
import re

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u061c\u2060\u2066\u2067\u2068\u2069\u00ad"
_EMBEDDINGS = "\u202a\u202b\u202c\u202d\u202e"
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    {
        **_FULL_WIDTH,
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys(_INVISIBLE + _EMBEDDINGS),
        **dict.fromkeys("\u060c\u061b\u3001", ","),
        "\u2026": "...",
        "\u2044": "/",
        "½": "1/2",
    }
)
_WESTERN = "cp1252"


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the code page that had to be guessed if it was not Unicode."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace"), None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace"), None
    if data.count(0) * 4 > len(data):
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace"), None
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig"), None
    import locale

    data, code_page = data.removeprefix(codecs.BOM_UTF8), locale.getencoding()
    with contextlib.suppress(UnicodeDecodeError, LookupError):
        return data.decode(code_page), code_page
    return data.decode(_WESTERN, errors="replace"), _WESTERN


def plain(text: str) -> str:
    """Undo what word processors, web pages and other scripts do to dashes, spaces and digits."""
    if not text.isascii():
        text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text.translate(_PLAIN))
    return " ".join(text.split())
