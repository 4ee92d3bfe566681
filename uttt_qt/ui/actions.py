"""Every command of the window, with its shortcut and its place in the menu bar."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from uttt_qt.i18n import Words, _
from uttt_qt.play.referee import PlayerAction
from uttt_qt.ui.kit.appearance import follow_appearance

Standard = QKeySequence.StandardKey
MenuRole = QAction.MenuRole


class Actions:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        add = self._add
        self.new_game = add(lambda: _("New game"), Standard.New)
        self.play_engine = add(None)
        self.home = add(lambda: _("Play"), "Ctrl+Shift+N")
        self.open = add(lambda: _("Open…"), Standard.Open)
        self.import_files = add(lambda: _("Import files…"))
        self.import_folder = add(lambda: _("Import a folder…"))
        self.library = add(lambda: _("Games"), "Ctrl+L")
        self.progress = add(lambda: _("Progress"), "Ctrl+Shift+P")
        self.players = add(lambda: _("Edit players…"))
        self.save_copy = add(lambda: _("Save a copy…"), Standard.Save, Standard.SaveAs)
        self.save_picture = add(lambda: _("Save as a picture…"))
        self.save_pdf = add(lambda: _("Save as a PDF to print…"), Standard.Print)
        self.save_puzzles = add(lambda: _("Save a sheet of puzzles…"))
        self.back_up = add(lambda: _("Back up everything…"))
        self.restore = add(lambda: _("Restore a backup…"))
        self.quit = add(lambda: _("Quit"), "Ctrl+Q", Standard.Quit, role=MenuRole.QuitRole)

        self.undo = add(lambda: _("Undo"), Standard.Undo)
        self.redo = add(lambda: _("Redo"), Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.copy_game = add(lambda: _("Copy the game"), Standard.Copy)
        self.copy_notes = add(lambda: _("Copy with notes and side lines"))
        self.copy_position = add(lambda: _("Copy the position"), "Ctrl+Shift+C")
        self.copy_picture = add(lambda: _("Copy as a picture"))
        self.paste = add(lambda: _("Paste a game or position"), Standard.Paste)
        self.options = add(lambda: _("Options…"), "Ctrl+,", role=MenuRole.PreferencesRole)

        self.hint = add(lambda: _("Hint"), "H")
        self.pause = add(None, "P")
        self.swap_sides = add(lambda: _("Swap sides"))
        self.resign = add(lambda: _("Resign"))
        self.end_as_draw = add(lambda: _("End as a draw"))
        self.rematch = add(lambda: _("Rematch"), "Ctrl+R")
        self.rules = add(lambda: _("Rules and timers…"))
        self.reset_score = add(lambda: _("Reset the score…"))

        self.learn = add(lambda: _("Learn"), "Ctrl+Shift+U")
        self.puzzles = add(lambda: _("Puzzles"), "Ctrl+U")
        self.review = add(lambda: _("Review"), "Ctrl+E")
        self.analyse = add(lambda: _("Analysis"), "Ctrl+Shift+E")
        self.edit_position = add(lambda: _("Set up a position"))
        self.first_move = add(lambda: _("Start of the game"), "Ctrl+Home")
        self.previous_move = add(lambda: _("Previous move"), "PgUp", Standard.Back)
        self.next_move = add(lambda: _("Next move"), "PgDown", Standard.Forward)
        self.last_move = add(lambda: _("Latest move"), "Ctrl+End")

        self.manual = add(lambda: _("How to play"), "F1", Standard.HelpContents)
        self.tutorial = add(lambda: _("First lesson"))
        self.news = add(lambda: _("What’s new"))
        self.about = add(lambda: _("About"), role=MenuRole.AboutRole)

        self.for_game = {
            PlayerAction.UNDO: self.undo,
            PlayerAction.REDO: self.redo,
            PlayerAction.HINT: self.hint,
            PlayerAction.PAUSE: self.pause,
            PlayerAction.SWAP_SIDES: self.swap_sides,
            PlayerAction.RESIGN: self.resign,
            PlayerAction.DRAW: self.end_as_draw,
            PlayerAction.REMATCH: self.rematch,
        }

        self._menu(
            lambda: _("&File"),
            [self.new_game, self.play_engine, self.players],
            [self.open, self.import_files, self.import_folder],
            [self.save_copy, self.save_picture, self.save_pdf, self.save_puzzles],
            [self.back_up, self.restore],
            [self.quit],
        )
        self._menu(
            lambda: _("&Edit"),
            [self.undo, self.redo],
            [self.copy_game, self.copy_notes, self.copy_position, self.copy_picture, self.paste],
            [self.options],
        )
        self._menu(
            lambda: _("&Game"),
            [self.hint, self.pause, self.swap_sides],
            [self.resign, self.end_as_draw, self.rematch],
            [self.rules, self.reset_score],
        )
        self._menu(
            lambda: _("&View"),
            [self.home, self.learn, self.analyse, self.library, self.progress],
            [self.puzzles, self.review, self.edit_position],
            [self.first_move, self.previous_move, self.next_move, self.last_move],
        )
        self._menu(lambda: _("&Help"), [self.manual, self.news], [self.about])

    def with_shortcut(self, keys: QKeySequence) -> QAction | None:
        actions = self._window.findChildren(QAction)
        return next((action for action in actions if keys in action.shortcuts()), None)

    def _add(
        self, words: Words | None, *keys: Standard | str, role: MenuRole = MenuRole.NoRole
    ) -> QAction:
        action = QAction(self._window, menuRole=role)
        shortcuts: list[QKeySequence] = []
        for key in keys:
            found = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            # Listed twice, a shortcut is ambiguous and does nothing. Backspace belongs to the
            # board.
            shortcuts += [k for k in found if k not in shortcuts and k != QKeySequence("Backspace")]
        action.setShortcuts(shortcuts)
        if words:
            follow_appearance(action, lambda: action.setText(words()))
        return action

    def _menu(self, title: Words, *groups: list[QAction]) -> None:
        menu = self._window.menuBar().addMenu("")
        follow_appearance(menu, lambda: menu.setTitle(title()))
        for group in groups:
            menu.addSeparator()
            menu.addActions(group)
