"""Bring the catalogs into line with the source, and compile them. Name a code to add a language."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

FOLDER = Path(__file__).resolve().parent


def source_messages() -> Catalog:
    template = Catalog()
    found = extract_from_dir(FOLDER.parent / "uttt_qt", comment_tags=["Translators:"])
    for _file, _line, message, comments, _context in found:
        template.add(message, auto_comments=comments)
    return template


def catalog_path(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / "uttt.po"


def read_catalog(code: str) -> Catalog:
    with catalog_path(code).open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def new_catalog(code: str) -> Catalog:
    return Catalog(
        locale=code,
        project="uttt-qt",
        version="1",
        header_comment="# Ultimate Tic-Tac-Toe. See docs/translating.md.",
        msgid_bugs_address="-",
        last_translator="-",
        language_team=code,
        fuzzy=False,
    )


def write_catalog(code: str, catalog: Catalog) -> None:
    path = catalog_path(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as source, path.with_suffix(".mo").open("wb") as compiled:
        write_po(source, catalog, width=100, no_location=True, ignore_obsolete=True)
        write_mo(compiled, catalog)


def main() -> None:
    template = source_messages()
    for code in {path.parts[-3] for path in FOLDER.glob("*/*/*.po")} | set(sys.argv[1:]):
        catalog = read_catalog(code) if catalog_path(code).exists() else new_catalog(code)
        catalog.update(template, update_creation_date=False)
        write_catalog(code, catalog)


if __name__ == "__main__":
    main()
