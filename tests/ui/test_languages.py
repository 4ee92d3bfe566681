import ast
import datetime
import re
from collections import Counter
from string import Formatter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextLayout
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QTabBar,
    QTextBrowser,
    QWidget,
)
from samples import ROOT, game_of
from update import read_catalog, source_messages

from uttt_qt import i18n
from uttt_qt.coach import words as coach_words
from uttt_qt.engine.scores import WIN, Score
from uttt_qt.rules import Mark, Rules
from uttt_qt.ui.dialogs.manual.content import manual_pages

TRANSLATED = [code for code in i18n.LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def source():
    return {message.id for message in source_messages() if message.id}


def placeholders(text):
    return {
        name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None
    }


def faults(catalog, source):
    found = [f"missing: {each}" for each in source - {message.id for message in catalog}]
    for message in catalog:
        if not message.id:
            continue
        english = message.id[1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        if message.id not in source:
            found.append(f"unused: {english}")
        if message.fuzzy:
            found.append(f"fuzzy: {english}")
        if not all(forms) or (message.pluralizable and len(forms) != catalog.num_plurals):
            found.append(f"empty: {english}")
        for number, form in enumerate(forms):
            # Arabic's forms for one and two are words that already hold the number.
            implied = {"count"} if catalog.num_plurals == 6 and number in (1, 2) else set()
            if form and placeholders(form) | implied != placeholders(english):
                found.append(f"placeholders: {english}")
    return found


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalog_is_complete_and_compiled(source, code):
    catalog = read_catalog(code)
    assert faults(catalog, source) == []
    i18n.set_language(code)
    assert i18n._catalog.gettext("Common questions") == catalog["Common questions"].string


def test_no_sentence_was_put_in_the_catalog_of_another_language():
    sentences = Counter(
        sentence
        for code in TRANSLATED
        for sentence in {m.string for m in read_catalog(code) if m.id and len(m.string) > 50}
    )
    assert [sentence for sentence, count in sentences.items() if count > 1] == []


def test_the_check_catches_each_kind_of_fault(source):
    catalog = read_catalog("fr")
    catalog.delete("Hint")
    catalog["Draw"].flags.add("fuzzy")
    catalog["{count} shot"].string = ("{count} gorgée", "", "{count} gorgées")
    catalog["{name} wins"].string = "{nom} gagne"
    assert sorted(f.split(":")[0] for f in faults(catalog, source)) == [
        "empty",
        "fuzzy",
        "missing",
        "placeholders",
    ]


def test_every_call_is_extracted_and_fills_its_placeholders(source):
    for path in (ROOT / "uttt_qt").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_":
                text = node.args[0].value
                assert text in source
                given = {keyword.arg for keyword in node.keywords}
                # The coach's sentences share one dictionary, and its own tests fill each of them.
                assert placeholders(text) == given or (
                    path.name in ("sentences.py", "plain.py") and given == {None}
                )


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_section_of_the_manual_is_left_in_english(app, code):
    english = manual_pages(app.menu)
    app.services.settings.update(language=code)
    for page, translated in zip(english, manual_pages(app.menu), strict=True):
        prose = [line for line in page.text.splitlines() if len(line) > 30]
        assert prose
        assert not [line for line in prose if line in translated.text]


@pytest.mark.parametrize(
    ("system", "code"),
    [
        (["de_AT"], "de"),
        (["ar-EG"], "ar"),
        (["ja-JP", "fr-CA"], "fr"),
        (["tlh"], "en"),
        (["C"], "en"),
    ],
)
def test_the_systems_language_is_matched(system, code):
    assert i18n.best_language(system) == code


def test_plurals_numbers_and_dates_follow_the_locale():
    i18n.set_language("de")
    assert (i18n.format_number(20000), i18n.format_percent(0.5)) == ("20.000", "50\u00a0%")
    assert i18n.format_date(datetime.date(2026, 12, 25)) == "25.12.2026"
    i18n.set_language("fr")
    assert [i18n.ngettext("{count} shot", "{count} shots", n) for n in (0, 1, 2)] == [
        "0 gorgée",
        "1 gorgée",
        "2 gorgées",
    ]
    i18n.set_language("ar")
    assert "نقلتين" in coach_words.prospects(Score(WIN - 3), Mark.X)


def all_text(window):
    for widget in [window, *window.findChildren(QWidget)]:
        if isinstance(widget.parent(), QTabBar):
            continue  # Qt's own scroll buttons, which are switched off
        yield from (widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle())
        if isinstance(widget, QLabel | QAbstractButton) and not widget.isHidden():
            yield widget.text()
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QListWidget):
            yield from (widget.item(row).text() for row in range(widget.count()))
        elif isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
    yield from (action.text() for action in window.findChildren(QAction))


def test_switching_in_mid_game_leaves_no_english(app):
    app.paste(game_of("5-5 5-1", Rules(turn_seconds=30, most_boards=True)), OLevel="hard")
    for action in ("review", "tutorial", "library", "manual", "options"):
        getattr(app.menu, action).trigger()
    app.navigator.show_game()
    app.window.options.accept()
    QApplication.processEvents()
    app.activate()
    app.menu.pause.trigger()
    app.menu.hint.trigger()
    app.wait(lambda: app.live_game.hints.hint)
    app.click("9-9")
    app.menu.options.trigger()

    def words():
        QApplication.processEvents()
        found = {
            word for text in all_text(app.window) for word in re.findall("[A-Za-zçñ]{2,}", text)
        }
        return found - {
            *i18n.LANGUAGES.values(),
            "https",
            "ntfy",
            "sh",
            "UTTT",
            "RELAY",
            "MAILBOXES",
            "Nostr",
            "PDF",
            "UGI",
        }

    assert len(words()) > 200
    app.pick(app.window.options.controls["language"], list(i18n.LANGUAGES).index("ar"))
    assert words() == set()
    assert app.events == "5-5 5-1"


def test_in_arabic_a_line_of_facts_starts_at_the_right_even_with_a_latin_name(qapp):
    i18n.set_language("ar")
    text = i18n.join_facts(["Max", "", i18n._("Rating"), "Zoë"])
    layout = QTextLayout(text, QApplication.font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    first, last = (line.glyphRuns(text.index(letter), 1)[0].positions()[0].x() for letter in "MZ")
    assert (first > last, text.count("·")) == (True, 2)


def test_arabic_mirrors_the_layout_but_not_the_board_or_the_notation(make_app):
    app = make_app(language="ar")
    app.navigator.play_new(None)
    app.click("5-3")
    screen = app.screen
    assert screen.cards[0].mapTo(screen, screen.rect().topLeft()).x() < screen.board.x()
    left, right = (screen.board.cells[move].x() for move in sorted(screen.board.cells)[:2])
    assert left < right
    sentence = i18n._("The best move was {move}.", move=app.game.events[0])
    layout = QTextLayout(sentence, QApplication.font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    five, three = (line.glyphRuns(sentence.index(digit), 1)[0].positions()[0].x() for digit in "53")
    assert five < three
    app.menu.analyse.trigger()
    note, signs = app.screen.analysis_panel.note, app.screen.analysis_panel.sign
    assert signs.itemText(3).startswith(i18n.left_to_right("!?"))
    note.setPlainText(i18n._("Hint"))
    QApplication.processEvents()
    assert note.cursorRect().x() > note.width() * 0.8
    app.menu.manual.trigger()
    assert (
        app.window.manual.page.document().firstBlock().textDirection()
        == Qt.LayoutDirection.RightToLeft
    )
