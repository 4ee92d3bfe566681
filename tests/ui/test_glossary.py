import csv
import re

import pytest
from update import FOLDER, read_catalog

from uttt_qt import i18n

TRANSLATED = [code for code in i18n.LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def glossary():
    with (FOLDER / "glossary.tsv").open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def plain(text):
    """The words alone, without placeholders, menu accelerators, capitals or special spaces."""
    return " ".join(re.sub(r"\{\w*\}|&", "", text).lower().split())


def translations_in(catalog):
    for message in catalog:
        if message.pluralizable:
            yield from ((message.id[0], plain(form)) for form in message.string)
        elif message.id:
            yield message.id, plain(message.string)


def whole_words(term):
    return re.compile(r"\b" + re.escape(plain(term)).replace(r"\*", r"\w*") + r"\b")


def faults(catalog, code, glossary):
    entries, found = list(translations_in(catalog)), []
    for row in glossary:
        term, rejected = plain(row[code]), row[f"not {code}"]
        if not term or not any(term in text for _english, text in entries):
            found.append(f"unused: “{term}” for {row['English']}")
        found += [
            f"differs: “{text}”, not “{term}”, for {english}"
            for english, text in entries
            if english.lower() == row["English"].lower() and text != term
        ]
        for word in [] if rejected == "-" else rejected.split(","):
            pattern = whole_words(word)
            found += [
                f"rejected: “{word.strip()}”, not “{term}”, in {english}"
                for english, text in entries
                # macOS has its own names for its own screens.
                if pattern.search(text) and "System Settings" not in english
            ]
    return found


def test_the_glossary_has_one_full_row_for_each_idea(glossary):
    columns = {"English", *TRANSLATED, *(f"not {code}" for code in TRANSLATED)}
    assert [row for row in glossary if set(row) != columns or not all(row.values())] == []
    assert len({row["English"] for row in glossary}) == len(glossary) > 0


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalog_follows_the_glossary(glossary, code):
    found = faults(read_catalog(code), code, glossary)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("english", "german", "kinds"),
    [
        ("It’s a draw", "Ein REMIS!", ["rejected"]),
        ("{count} shot", ("{count} Schluck", "{count} Remis"), ["rejected"]),
        ("Go on reviewing", "Partierückblick fortsetzen", ["rejected"]),
        ("Hint", "Hilfe", ["differs"]),
        ("It’s a draw", "Hostessen {level}", []),
    ],
)
def test_the_check_catches_a_stray_term(glossary, english, german, kinds):
    catalog = read_catalog("de")
    before = faults(catalog, "de", glossary)
    catalog[english].string = german
    found = [fault for fault in faults(catalog, "de", glossary) if fault not in before]
    assert [fault.split(":")[0] for fault in found] == kinds


def test_the_check_catches_a_term_that_nothing_uses():
    row = {"English": "pawn", "de": "Bauer", "not de": "-"}
    assert faults(read_catalog("de"), "de", [row]) == ["unused: “bauer” for pawn"]
