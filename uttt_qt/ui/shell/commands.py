"""What each action does, and when it is available."""

import operator
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication

from uttt_qt.i18n import _
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import HELPS, PlayerAction
from uttt_qt.players.helped import Help
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules.game import may_end_as_draw
from uttt_qt.session.study import Study
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui import clipboard
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.dialogs.files import FileDialogs
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.question import Answer, ask, confirm
from uttt_qt.ui.shell.navigator import Navigator
from uttt_qt.ui.shell.opening import GameOpener
from uttt_qt.ui.shell.study_routes import StudyRoutes

Subject = TypeVar("Subject")


def _always(_subject: object) -> bool:
    return True


def _step(count: int, model: GameModel) -> None:
    model.look_at(model.cursor.depth + count)


def _has_past(model: GameModel) -> bool:
    return model.cursor.depth > 0


def _has_future(model: GameModel) -> bool:
    return not model.cursor.is_at_end


class Commands(QObject):
    """An action has subjects, such as the game in front, and is off while none of them is there."""

    def __init__(
        self,
        actions: Actions,
        navigator: Navigator,
        study: StudyRoutes,
        opener: GameOpener,
        workspace: Workspace,
        files: FileDialogs,
    ) -> None:
        super().__init__(navigator)
        self._files, self._routes, self._opener = files, study, opener
        self._actions, self._navigator, self._workspace = actions, navigator, workspace
        self._availability: dict[QAction, list[Callable[[], bool]]] = {}
        self._bind_navigation()
        self._bind_play()
        self._bind_board()
        navigator.changed.connect(self._refresh)
        workspace.live_game_changed.connect(self._refresh)
        # A friend can end a game that is not in front, and so allow analysis.
        workspace.game_event.connect(lambda _event: None if self._live_game() else self._refresh())
        follow_appearance(self, self._refresh)
        workspace.services.engines.changed.connect(self._name_engine)
        follow_appearance(self, self._name_engine)

    def _live_game(self) -> LiveGame | None:
        return self._navigator.current.live_game

    def _model(self) -> GameModel | None:
        return self._navigator.current.model

    def _state(self) -> BoardState | None:
        return self._navigator.current.state

    def _visible(self) -> GameModel | None:
        return self._model() if self._state() else None

    def _studied(self) -> Study | None:
        return self._workspace.study if self._model() and not self._live_game() else None

    def _bind(
        self,
        action: QAction,
        subject: Callable[[], Subject | None],
        run: Callable[[Subject], object],
        is_available: Callable[[Subject], object] = _always,
    ) -> None:
        def available() -> bool:
            found = subject()
            return found is not None and bool(is_available(found))

        def trigger() -> None:
            if (found := subject()) is not None and is_available(found):
                run(found)

        self._availability.setdefault(action, []).append(available)
        action.triggered.connect(trigger)

    def _bind_navigation(self) -> None:
        actions, navigator, workspace = self._actions, self._navigator, self._workspace
        actions.new_game.triggered.connect(navigator.new_game)
        actions.play_engine.triggered.connect(navigator.play_outside_engine)
        actions.home.triggered.connect(navigator.show_start)
        actions.library.triggered.connect(navigator.show_library)
        actions.progress.triggered.connect(navigator.show_progress)
        actions.learn.triggered.connect(navigator.show_learn)
        actions.puzzles.triggered.connect(navigator.show_puzzles)
        actions.tutorial.triggered.connect(navigator.show_tutorial)
        actions.open.triggered.connect(lambda: self._files.ask_for_game(self._opener.open))
        take_in = self._opener.import_games
        actions.import_files.triggered.connect(lambda: self._files.ask_for_files(take_in))
        actions.import_folder.triggered.connect(lambda: self._files.ask_for_folder(take_in))
        actions.back_up.triggered.connect(navigator.bulk.back_up)
        actions.restore.triggered.connect(navigator.bulk.restore)
        actions.paste.triggered.connect(
            lambda: self._opener.open(clipboard.offered_by(QGuiApplication.clipboard().mimeData()))
        )
        self._bind(
            actions.review,
            self._model,
            lambda _model: self._study(partial(self._routes.show_study, analyse=False)),
            lambda model: model.game.steps and workspace.allows_study,
        )
        self._bind_study(actions.analyse, partial(self._routes.show_study, analyse=True))
        self._bind_study(actions.edit_position, self._edit_position)

    def _bind_study(self, action: QAction, show: Callable[[], None]) -> None:
        self._bind(
            action,
            lambda: self._workspace,
            lambda _workspace: self._study(show),
            lambda workspace: workspace.allows_study,
        )

    def _edit_position(self) -> None:
        self._routes.show_editor(state.position if (state := self._state()) else None)

    def _study(self, show: Callable[[], object]) -> None:
        live = self._live_game()
        if not (live and live.model.tree.size and live.model.newly_helped(Help.ANALYSIS)):
            show()
            return

        def study(live: LiveGame) -> None:
            live.model.note_help(Help.ANALYSIS)
            show()

        self._navigator.with_help(Help.ANALYSIS, self._if_still(live, study), is_at_stake=True)

    def _bind_play(self) -> None:
        actions = self._actions
        for action, entry in actions.for_game.items():
            asks = {PlayerAction.RESIGN: self._ask_to_resign, PlayerAction.DRAW: self._ask_for_draw}
            run = asks.get(action) or partial(self._request, action)
            self._bind(entry, self._live_game, run, partial(self._allows, action))
        self._bind(actions.hint, lambda: self._navigator.current.hint, operator.call)
        self._bind(actions.reset_score, self._live_game, self._ask_to_reset_score)

    def _bind_board(self) -> None:
        actions, bind = self._actions, self._bind
        visible, state, model = self._visible, self._state, self._model
        bind(actions.first_move, visible, lambda m: m.look_at(0), _has_past)
        bind(actions.previous_move, visible, partial(_step, -1), _has_past)
        bind(actions.next_move, visible, partial(_step, 1), _has_future)
        bind(actions.last_move, visible, lambda m: m.look_at(len(m.cursor.line)), _has_future)
        bind(actions.undo, self._studied, lambda study: study.undo(), lambda study: study.can_undo)
        bind(actions.undo, lambda: self._navigator.current.undo, operator.call)
        bind(actions.redo, self._studied, lambda study: study.redo(), lambda study: study.can_redo)
        bind(actions.copy_position, state, lambda shown: clipboard.copy_position(shown.position))
        bind(actions.copy_picture, state, clipboard.copy_picture)
        bind(actions.save_picture, state, self._files.save_picture)
        bind(actions.copy_game, model, lambda m: clipboard.copy_game(m.record))
        bind(actions.copy_notes, model, lambda m: clipboard.copy_with_notes(m.record))
        bind(actions.save_pdf, visible, self._files.save_game_as_pdf)
        actions.save_puzzles.triggered.connect(
            lambda: self._files.save_puzzles(self._workspace.practice)
        )
        bind(actions.save_copy, model, lambda m: self._files.save_game(m.record))

    def _refresh(self) -> None:
        for action, checks in self._availability.items():
            action.setEnabled(any(is_available() for is_available in checks))
        live = self._live_game()
        is_paused = live and live.pause and PlayerAction.PAUSE in live.allowed
        self._actions.pause.setText(_("Resume") if is_paused else _("Pause"))

    def _name_engine(self) -> None:
        program, action = self._workspace.services.engines.chosen, self._actions.play_engine
        name = clean_name(program.name) if program else _("Other engine")
        action.setText(_("Play against {name}", name=name.replace("&", "&&")))
        action.setVisible(program is not None)

    @staticmethod
    def _allows(action: PlayerAction, live: LiveGame) -> bool:
        return action in live.allowed

    def _request(self, action: PlayerAction, live: LiveGame) -> None:
        if kind := HELPS.get(action):
            take = self._if_still(live, lambda live: live.request(action))
            self._navigator.with_help(kind, take, bool(live.model.newly_helped(kind)))
            return
        friend = live.lineup.second
        if action is PlayerAction.REMATCH and friend.is_friend and not live.referee.reaches_friend:
            self._navigator.challenge(friend.player, live.model)
            return
        live.request(action)
        if action is PlayerAction.PAUSE:
            self._navigator.game.board.take_focus()

    def _ask_to_resign(self, live: LiveGame) -> None:
        winner = live.lineup.shown_names[live.current.resigning_mark.other]
        text = _("{name} will win this game.", name=winner)
        if live.model.is_rating_at_stake:
            text = " ".join([text, _("It counts as a loss for your rating.")])
        resign = self._if_still(live, partial(self._request, PlayerAction.RESIGN))
        answers: list[Answer] = [(_("Resign"), resign), (_("Keep playing"), None)]
        if live.lineup.second.is_local_human:
            answers.insert(1, (_("Offer a draw"), self._if_still(live, self._ask_for_draw)))
        name = live.lineup.shown_names[live.current.resigning_mark]
        is_shared = live.lineup.second.is_local_human
        title = _("Does {name} resign?", name=name) if is_shared else _("Resign this game?")
        ask(self._navigator, title, text, answers, icon="alert")

    def _ask_for_draw(self, live: LiveGame) -> None:
        agree = self._if_still(live, partial(self._request, PlayerAction.DRAW))
        if may_end_as_draw(live.game) or live.lineup.second.is_remote:
            agree()
            return
        first, second = live.lineup.shown_pair
        text = _(
            "It ends the game, so {first} and {second} must both agree.", first=first, second=second
        )
        yes = (_("We agree"), agree)
        confirm(
            self._navigator, _("Call it a draw?"), text, yes, _("Keep playing"), is_destructive=True
        )

    def _ask_to_reset_score(self, live: LiveGame) -> None:
        text = _("Wins, draws and shots go back to zero. Your games are kept.")
        reset = (_("Reset the score"), self._if_still(live, lambda live: live.score.reset()))
        confirm(
            self._navigator,
            _("Reset the score?"),
            text,
            reset,
            _("Keep the score"),
            is_destructive=True,
        )

    def _if_still(self, live: LiveGame, run: Callable[[LiveGame], object]) -> Callable[[], object]:
        """A file opened from the desktop can replace the game while a question is open."""
        return lambda: live is self._workspace.live_game and run(live)
