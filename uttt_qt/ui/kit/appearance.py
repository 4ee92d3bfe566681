"""Applies the theme and the language to every window, live."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication

from uttt_qt import i18n
from uttt_qt.options import Settings, ThemeChoice
from uttt_qt.ui.kit.theme import DARK, LIGHT, Theme

# Text follows the system's font upwards from here, the least that is easy on a family's eyes.
SMALLEST_TEXT_PIXELS = 14


class Appearance(QObject):
    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._choice = ThemeChoice.SYSTEM
        self._applied: tuple[Theme, str] | None = None
        self._qt_words = QTranslator(self)
        self.theme = LIGHT
        if QFontInfo(font := app.font()).pixelSize() < SMALLEST_TEXT_PIXELS:
            font.setPixelSize(SMALLEST_TEXT_PIXELS)
            app.setFont(font)
        app.styleHints().colorSchemeChanged.connect(self._follow_system)

    def apply(self, settings: Settings) -> None:
        if settings.theme is not self._choice:
            self._choice = settings.theme
            # Where the platform listens, this colours title bars and native dialogs to match.
            schemes = {
                ThemeChoice.LIGHT: Qt.ColorScheme.Light,
                ThemeChoice.DARK: Qt.ColorScheme.Dark,
            }
            self._app.styleHints().setColorScheme(schemes.get(self._choice, Qt.ColorScheme.Unknown))
        self._show(settings.language or i18n.best_language(QLocale.system().uiLanguages()))

    def _follow_system(self) -> None:
        self._show(i18n.language())

    def _show(self, language: str) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = (
            system_is_dark
            if self._choice is ThemeChoice.SYSTEM
            else self._choice is ThemeChoice.DARK
        )
        self.theme = DARK if is_dark else LIGHT
        before, self._applied = self._applied, (self.theme, language)
        is_spoken = before is not None and before[1] == language == i18n.language()
        if before is None or before[0] is not self.theme:
            self._app.setPalette(self.theme.palette())
            self._app.setStyleSheet(self.theme.style_sheet())
        if not is_spoken:
            self._speak(language)
        if before != self._applied or not is_spoken:
            self.changed.emit()

    def _speak(self, language: str) -> None:
        i18n.set_language(language)
        QLocale.setDefault(QLocale(language))
        self._app.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language != i18n.ENGLISH and self._qt_words.load(f"qtbase_{language}", folder):
            self._app.installTranslator(self._qt_words)
        self._app.sendEvent(self._app, QEvent(QEvent.Type.LanguageChange))
        directions = Qt.LayoutDirection
        self._app.setLayoutDirection(
            directions.RightToLeft if i18n.is_right_to_left() else directions.LeftToRight
        )


@functools.cache
def appearance() -> Appearance:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Appearance(app)


def theme() -> Theme:
    return appearance().theme


class _Follower(QObject):
    def __init__(self, owner: QObject, refresh: Callable[[], object]) -> None:
        super().__init__(owner)
        self._refresh = refresh

    def run(self) -> None:
        self._refresh()


def follow_appearance(owner: QObject, refresh: Callable[[], object]) -> None:
    """Call `refresh` now, and at each change of language or theme for as long as `owner` lives."""
    appearance().changed.connect(_Follower(owner, refresh).run)
    refresh()
