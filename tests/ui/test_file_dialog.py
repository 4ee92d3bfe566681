import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QFileDialog, QLabel, QLineEdit, QToolButton

from uttt_qt.options import ThemeChoice


def open_dialog(app):
    app.menu.open.trigger()
    return app.window.findChild(QFileDialog)


def test_without_a_folder_of_documents_it_opens_at_home(app, monkeypatch, tmp_path):
    def location(place):
        return str(tmp_path if place.name == "HomeLocation" else tmp_path / "Documents")

    monkeypatch.setattr(QStandardPaths, "writableLocation", location)
    dialog = open_dialog(app)
    assert dialog.directory().path() == tmp_path.as_posix()
    assert dialog.findChild(QLineEdit, "fileNameEdit").text() == ""


@pytest.mark.parametrize("name", ["backButton", "forwardButton", "toParentButton"])
def test_its_arrows_show_in_the_dark(make_app, name):
    dialog = open_dialog(make_app(theme=ThemeChoice.DARK))
    image = dialog.findChild(QToolButton, name).icon().pixmap(16).toImage()
    pixels = [image.pixelColor(x, y) for x in range(16) for y in range(16)]
    assert max(pixels, key=QColor.alpha).lightness() > 200


def test_in_arabic_it_has_no_english_and_no_scrambled_patterns(make_app):
    dialog = open_dialog(make_app(language="ar"))
    texts = [label.text() for label in dialog.findChildren(QLabel)]
    texts.append(dialog.findChild(QComboBox, "fileTypeCombo").currentText())
    assert len(texts) > 3
    assert not any(letter.isascii() and letter.isalpha() for letter in "".join(texts))
