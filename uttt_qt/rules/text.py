"""Text as people save and paste it: its encodings and its typographic stand-ins."""

import codecs

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\u00ad"
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys(_INVISIBLE),
        "\u2026": "...",
        "\u2044": "/",
        "½": "1/2",
    }
)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 (with or without its mark) or, failing those, Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data.count(0) * 4 > len(data):
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def plain(text: str) -> str:
    """Undo what word processors and web pages do to dashes, dots, spaces and fractions."""
    return " ".join(text.translate(_PLAIN).split())
