"""Many games at once: importing, and what becomes of them."""

import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit
from samples import DATA, random_game
from work import calls_made_by

from uttt_qt import i18n
from uttt_qt.cli import main
from uttt_qt.rules import Record, format_record, read_record
from uttt_qt.session.importing import import_games
from uttt_qt.session.transfers import TransferReport


@pytest.fixture
def club(tmp_path):
    """Four games that can be read, one that cannot, one twice, and files of other kinds."""
    folder = tmp_path / "club"
    (folder / "2019").mkdir(parents=True)
    (folder / ".git").mkdir()
    (folder / ".git" / "hidden.utn").write_text("1-1")
    (folder / "2019" / "spring.PGN").write_text("1. 5-5 5-1 1-0\n\n1. 1-1 1-1 *\n\n1. 5-5 5-2 0-1")
    (folder / "photo.jpg").write_bytes(bytes(range(256)))
    for name in ("ugn.ugn", "json-moves.json"):
        shutil.copy(DATA / "brought" / name, folder)
    shutil.copy(folder / "ugn.ugn", folder / "z copy.ugn")
    return folder


PASSED_OVER = [
    "club/2019/spring.PGN, Game 2: Line 3, at “1-1”: That cell is already taken.",
    "club/photo.jpg: This is not a file of games.",
    "club/z copy.ugn: Already here: game no. 1",
]


def report_of(app):
    app.wait(lambda: app.boxes)
    details = app.boxes[0].findChild(QPlainTextEdit)
    lines = details.toPlainText().replace("\\", "/").split("\n\n") if details else []
    return app.answer("Close"), lines


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    nothing = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *nothing))


def test_a_folder_is_imported_with_a_list_of_what_was_passed_over_and_why(app, club):
    app.menu.library.trigger()
    app.press(app.screen.import_button)
    assert app.menu.import_folder in QApplication.activePopupWidget().actions()
    QApplication.activePopupWidget().close()
    app.menu.import_folder.trigger()
    app.choose_file(club)
    said, lines = report_of(app)
    assert said.endswith("Added: 4 · Already here: 1 · Not readable: 1 · Other files: 1")
    assert (lines[:3], len(app.listed_games())) == (PASSED_OVER, 4)
    assert lines[3].startswith("club/ugn.ugn: This was read as follows: a letter for the board")
    drop(app, club)
    assert report_of(app)[0].endswith(
        "Added: 0 · Already here: 5 · Not readable: 1 · Other files: 1"
    )


def test_many_files_are_chosen_or_dropped_together(app, club):
    app.menu.import_files.trigger()
    app.choose_file(f'"{club / "ugn.ugn"}" "{club / "json-moves.json"}"')
    assert report_of(app)[0].endswith("Added: 2")
    (club / "short.txt").write_text("0 4")
    drop(app, club / "2019", club / "gone.utn", club / "short.txt")
    said, lines = report_of(app)
    assert said.endswith("Added: 2 · Not readable: 3")
    assert lines[1].startswith("gone.utn: The file cannot be read")
    assert lines[2].endswith("Open them alone to choose.")


def test_the_command_imports_folders_and_names_what_it_passes_over(qapp, club, home, capsys):
    assert main(["import", str(club), str(club / "nowhere")]) == 1
    assert "nowhere. Nothing was imported." in capsys.readouterr().err
    assert main(["import", str(club)]) == 0
    out, errors = capsys.readouterr()
    assert out == "Added: 4. Already here: 1. Not readable: 1. Other files: 1\n"
    assert errors.replace("\\", "/").splitlines()[:3] == [f"uttt: {line}" for line in PASSED_OVER]
    assert len(list(home.glob("games/*.utn"))) == 4
    assert main(["import", str(club / "photo.jpg")]) == 1


def import_text(app, text):
    report = TransferReport()
    for share in import_games(app.services.library, text, report):
        if share is None:
            app.catch_up()
    return report


def test_games_that_differ_only_in_a_comment_take_linear_work(app):
    def text(name, count):
        return "\n".join(f'[X "{name}"]\n\n1. 5-5 {{idea {n}.}} 5-1 *\n' for n in range(count))

    few, many = (calls_made_by(lambda n=n: import_text(app, text(n, n))) for n in (30, 150))
    assert many < 7 * few
    assert len(app.listed_games()) == 180
    assert import_text(app, text(150, 150)).skipped == 150


def test_a_game_is_listed_under_what_is_known_of_its_date(app):
    dates = ("2019.??.??", "2019.05.??", "2019-5-3", "2018.02.31", "20170203")
    import_text(app, "\n".join(f'[Date "{date}"]\n\n1. 5-5 1-0\n' for date in dates))
    app.menu.library.trigger()
    app.pick(app.screen.filters.order, 2)
    shown = [row.splitlines()[1].split(" · ")[1] for row in app.listed_games()]
    assert shown == ["Feb 3, 2017", "Feb 2018", "2019", "May 2019", "May 3, 2019"]
    app.pick(app.screen.filters.period, 1)
    assert app.listed_games() == []
    app.screen.filters.clear()
    i18n.set_language("de")
    assert "Mai 2019" in app.screen.games.index(3).data()


def test_a_search_minds_a_stroke_no_more_than_an_accent(app):
    names = {"Lukasz": "Łukasz", "Soren": "Søren", "dord": "Đorđe", "aesa": "Æsa", "isik": "Işık"}
    import_text(app, "\n".join(f'[X "{name}"]\n\n1. 5-5 1-0\n' for name in names.values()))
    app.menu.library.trigger()
    for typed, name in (*names.items(), ("SØREN", "Søren")):
        app.screen.filters.search.setText(typed)
        assert [name in row for row in app.listed_games()] == [True]


def test_the_order_of_my_games_is_kept_in_another_home(make_app, tmp_path, monkeypatch):
    app = make_app()
    for seed in range(6):
        app.workspace.take_in(Record(random_game(seed), {"X": f"Player {seed * 5 % 6}"}))
    before = app.listed_games()
    app.screen.list.selectAll()
    app.press(app.screen.export_button)
    app.answer("Choose a file…")
    app.choose_file(tmp_path / "all.utn")
    app.wait((tmp_path / "all.utn").exists)
    monkeypatch.setenv("UTTT_HOME", str(tmp_path / "other"))
    other = make_app()
    other.open(tmp_path / "all.utn")
    report_of(other)
    assert other.listed_games() == before


def test_an_imported_game_is_stored_as_any_other(app, home):
    record = Record(random_game(2), {"X": 'A "B" \\', "Date": "2020.01.01"})
    import_text(app, format_record(record))
    (path,) = home.glob("games/*.utn")
    assert (read_record(path), path.read_text()) == (record, format_record(record))
