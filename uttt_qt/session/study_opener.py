"""Brings a game to the coach: the one in play, a stored one, or a board to try moves on."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from uttt_qt.play.tree_edits import node_after
from uttt_qt.players.helped import Help
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import new_id_tag, unscored_tags
from uttt_qt.rules import Game, Position, Record, Rules, UtttError
from uttt_qt.rules.notation.record import notes_of, record_of
from uttt_qt.rules.position_keys import key_of_position, keys_along
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.game_file import ANALYSIS, KIND_TAG
from uttt_qt.storage.index_row import FileState


class StudyOpener:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._study = workspace, workspace.study

    def open_live_game(self) -> None:
        assert self._workspace.live_game
        self._study.open(self._workspace.live_game.document)
        self._study.model.note_help(Help.ANALYSIS)

    def open_stored(self, path: Path, at: Position | None = None) -> None:
        """The game may lie another way round than the position that it is opened `at`."""
        self._study.open(self._workspace.stored_document(path))
        model = self._study.model
        model.note_help(Help.ANALYSIS)
        keys = [key for _marks, key, _code in keys_along(model.game)] if at else []
        if at and (key := key_of_position(at)[1]) in keys:
            model.look_at(keys.index(key))

    def open_line(self, game: Game) -> None:
        self.open_afresh(game.start)
        self._study.editor.try_line(game.events)

    def bookmark(self) -> Callable[[], None]:
        """It brings the study back to where it now is, whatever is studied meanwhile."""
        document, node = self._study.document, self._study.model.cursor.node
        assert document

        def go_back() -> None:
            self._study.left_off = (document.path, node.game.events)
            self.go_on(node.game.start)

        return go_back

    def open_afresh(self, start: Position | None = None) -> None:
        """A board of its own to try moves on, which is stored once one is."""
        services = self._workspace.services
        start = start or Position(rules=services.usual_rules)
        record = services.new_games.record(Lineup.from_tags({}), start)
        self._study.open(
            self._workspace.new_document(Record(record.game, {**record.tags, KIND_TAG: ANALYSIS}))
        )

    def open_from_outside(self, record: Record) -> None:
        """A bare position or line is nobody's game. It becomes an analysis, or joins this one."""
        game, model = record.game, self._study.model
        is_line = not (record.tags or game.outcome)
        if not is_line or notes_of(record):
            record = replace(record, tags={KIND_TAG: ANALYSIS}) if is_line else record
            self.open_stored(self._workspace.take_in(record))
            return
        start = game.start if game.rules != Rules() else replace(game.start, rules=model.game.rules)
        line = Game(start).play_all(game.events)
        if line.steps and model.is_analysis and start == model.game.start:
            self._study.editor.try_line(line.events)
        else:
            self.open_line(line)

    def go_on(self, start: Position | None = None) -> None:
        """Go back to where analysis was left, or else begin afresh."""
        library = self._workspace.services.library
        newest = (library.folder / each.name for each in library.index.in_state(FileState.ANALYSIS))
        path, events = self._study.left_off or (next(newest, None), None)
        with contextlib.suppress(UtttError):
            if path and library.has(path) and self._workspace.allows_study_of(path):
                self.open_stored(path)
        if self._study.document is None:
            self.open_afresh(start)
        elif events is not None:
            self._study.model.look_at_node(node_after(self._study.model.tree, events))

    def promote_in_a_copy(self) -> None:
        """A game stays as it was played, so a line that is to replace its moves gets a copy."""
        model = self._study.model
        tags = unscored_tags(model.record.tags) | new_id_tag() | {KIND_TAG: ANALYSIS}
        tags.pop("Termination", None)
        copy = self._workspace.new_document(record_of(model.tree, tags))
        node = copy.model.tree.root
        for event in model.cursor.node.game.events:
            node = copy.model.tree.add(node, event)
        self._study.open(copy)
        copy.model.look_at_node(node)
        self._study.editor.promote()
