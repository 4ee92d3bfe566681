"""Drill: the app plays the other side of the player's own lines."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt.coach.pictures import Picture
from uttt_qt.i18n import _, left_to_right, ngettext
from uttt_qt.rules import Game, Move
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.session.drill import Drill
from uttt_qt.session.exercise import Stage
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.state import state_along
from uttt_qt.ui.kit.banner import Choice
from uttt_qt.ui.screens.study.exercise_panel import ExercisePanel

_LONGEST_NOTE = 600


class DrillPanel(ExercisePanel):
    done = Signal()

    def __init__(self, drill: Drill, settings: SettingsStore) -> None:
        super().__init__(drill, settings, drill.next)
        self._drill = drill

    def refresh(self) -> None:
        drill = self._drill
        self.heading = _("Drill: you are {mark}", mark=drill.mark.name)
        if drill.stage is Stage.IDLE:
            self._show_end()
            return
        known = _(
            "Lines known: {count} of {total}",
            count=drill.total - len(drill.left),
            total=drill.total,
        )
        task = _("Play the move that you prepared.")
        if drill.excused and drill.is_mirrored:
            task = _("That is a mirror image of your move. Play it the way that you prepared it.")
        elif drill.excused:
            task = _("That is one of your moves, but you have had its lines. Play another.")
        self.task.show_message(task, "card", known)
        self.show_exercise()
        if drill.is_over and not drill.playback.is_active:
            line = Game(drill.task.start.position).play_all(drill.answer)
            drawings = take_drawings(drill.node.comment)[1] if drill.stage is Stage.SOLVED else ()
            self.state = replace(state_along(line, len(line.steps)), drawings=drawings)

    def _show_end(self) -> None:
        drill, was_hidden = self._drill, self.task.isHidden()
        again = self.on_the_board(lambda: drill.go_through(drill.tree, drill.mark))
        choices: list[Choice] = [
            (_("Done"), self.done.emit, "check"),
            (_("Start again"), again, "rematch"),
        ]
        text = ngettext(
            "Now you know {count} line.",
            "Now you know all {count} lines.",
            drill.total,
        )
        self.task.show_message(text, "hint", choices=choices)
        self.show_exercise()
        if was_hidden:
            self.task.buttons[0].setFocus()

    def _note(self, move: Move | None = None) -> str:
        node = self._drill.node.child(move) if move else self._drill.node
        return take_drawings(node.comment)[0][:_LONGEST_NOTE] if node else ""

    def _show_refutation(self, move: Move, failure: str) -> Picture:
        picture = Picture(wrong=move, marks=((move, self._drill.mark),))
        text = self._note(move) or _("That is not the move that you prepared.")
        self.feedback.explain(text, picture, title=_("Not quite"), tone="error")
        return picture

    def _show_answer(self, theme: str) -> Picture:
        drill = self._drill
        moves = left_to_right(" ".join(map(str, [*drill.task.start.events, *drill.answer])))
        said = [moves.replace("-", "\u2011"), self._note() if drill.stage is Stage.SOLVED else ""]
        said += [] if drill.was_faultless else [_("This line will come back.")]
        self.feedback.explain(
            "\n".join(filter(None, said)),
            title=_("Well done") if drill.was_faultless else _("The answer"),
            tone="good" if drill.was_faultless else "",
        )
        return Picture()
