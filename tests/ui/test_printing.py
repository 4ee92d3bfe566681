"""Pictures and PDFs. Poppler reads the PDFs, where it is installed."""

import shutil
import subprocess
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from samples import ONE_GAME, game_of

from uttt_qt.coach.puzzles.words import task
from uttt_qt.rules import format_position
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.clipboard import picture

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def save(app, action, path):
    action.trigger()
    app.choose_file(path)
    return path


def pages_of(path):
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    plain = "".join(
        letter
        for letter in normalize("NFKC", text.replace("\u2011", "-"))
        if letter.isprintable() or letter.isspace()
    )
    return [" ".join(page.split()) for page in plain.split("\f")[:-1]]


def differences(first, second):
    """The share of a grid of points at which two pictures clearly differ."""
    first, second = (each.scaled(120, 120) for each in (first, second))
    points = [(x, y) for x in range(120) for y in range(120)]
    gaps = (first.pixelColor(*at).lightness() - second.pixelColor(*at).lightness() for at in points)
    return sum(abs(gap) > 60 for gap in gaps) / len(points)


def test_a_position_is_saved_as_png_or_as_svg(make_app, tmp_path):
    app = make_app(engine_is_on=False)
    app.menu.analyse.trigger()
    app.paste(ONE_GAME + " {[%cal G1-19-9]}")
    png = QImage(str(save(app, app.menu.save_picture, tmp_path / "board.png")))
    svg = save(app, app.menu.save_picture, tmp_path / "board.svg")
    root = ElementTree.parse(svg).getroot()
    assert root.find("{*}title").text == format_position(game_of(ONE_GAME).position)
    assert root.find(".//{*}image") is None
    drawn = QImage(png)
    drawn.fill(0)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(svg)).render(painter)
    assert differences(png, drawn) < 0.002 < 0.02 < differences(png, picture(BoardState()))


def test_a_solved_puzzle_is_saved_without_its_answer(app, tmp_path):
    app.menu.puzzles.trigger()
    practice = app.screen.practice
    while not practice.is_over:
        app.click(practice.solutions[0])
        app.wait(lambda: not practice.is_due)
    saved = QImage(str(save(app, app.menu.save_picture, tmp_path / "puzzle.png")))
    unsolved = picture(BoardState(position=practice.problem.position))
    assert saved.convertToFormat(unsolved.format()) == unsolved


@needs_poppler
def test_a_game_is_printed_with_all_its_notes_and_lines(make_app, tmp_path):
    app, words = make_app(engine_is_on=False), " ".join(f"word{number}" for number in range(900))
    app.menu.analyse.trigger()
    app.paste(
        '[X "<b>Ann</b>"] [O "Bo"] [Event "Club night"]\n'
        f"1. 5-5 {{[%csl G5-1] {words}}} 5-1?! (1... 5-9 += {{the other way}}) 2. 1-9 1-0"
    )
    pages = pages_of(save(app, app.menu.save_pdf, tmp_path / "game.pdf"))
    assert pages[0].startswith("<b>Ann</b> against Bo Club night Standard rules <b>Ann</b> wins")
    text = " ".join(pages)
    assert {word for word in text.split() if word.startswith("word")} == set(words.split())
    assert (len(pages) > 1, "%" in text) == (True, False)
    for part in ("5-1?!", "5-9 += the other way", "2. 1-9"):
        assert part in text


@needs_poppler
def test_a_sheet_of_puzzles_has_the_answers_overleaf(app, tmp_path):
    app.menu.puzzles.trigger()
    practice, state = app.screen.practice, app.services.rng.getstate()
    puzzles, before = practice.problems_for_a_sheet(6), practice.problem
    app.services.rng.setstate(state)
    app.press(app.screen.sheet_button)
    app.choose_file(tmp_path / "sheet.pdf")
    front, back = pages_of(tmp_path / "sheet.pdf")
    for number, puzzle in enumerate(puzzles, 1):
        assert f"Puzzle {number}: {task(puzzle)}" in front
        assert f"Puzzle {number}: {' '.join(map(str, puzzle.solution))}" in back
    assert (len(set(puzzles)), "-" in front, practice.problem) == (6, False, before)
    assert puzzles[-1].difficulty > puzzles[0].difficulty + 2
