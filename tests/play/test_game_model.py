from samples import game_of

from uttt_qt.play.events import Channel, Looked, Played, Updated
from uttt_qt.play.game_model import GameModel, Turn
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import UndoHistory
from uttt_qt.rules import Mark, Move, Record, parse_record


def test_a_move_meant_for_an_earlier_turn_or_the_other_side_is_dropped():
    model = GameModel(Record(game_of("5-5")))
    stale = model.turn
    model.undo()
    model.redo()
    assert stale.mark is model.turn.mark
    assert not model.propose(Move(4, 0), stale)
    assert not model.propose(Move(4, 0), Turn(Mark.X, model.turn.generation))
    assert model.game == game_of("5-5")
    assert model.propose(Move(4, 0), model.turn)


def test_the_cursor_retraces_a_side_line_and_finds_its_way_back():
    model = GameModel(parse_record("5-5 5-1 (5-9 9-5 5-2) 1-9"))
    model.look_at(1)
    TreeEditor(model, UndoHistory()).try_move(Move(4, 8))
    model.look_at(0)
    model.look_at(99)
    assert model.cursor.node.game == game_of("5-5 5-9 9-5 5-2")
    model.look_along(model.tip)
    assert (model.cursor.node.game, model.edits) == (game_of("5-5"), 0)
    assert model.game == game_of("5-5 5-1 1-9")


def test_all_listeners_hear_an_event_before_any_hears_the_next():
    channel, heard = Channel(), []
    channel.listen(lambda event: isinstance(event, Played) and channel.emit(Updated()))
    channel.listen(lambda event: heard.append(type(event)))
    channel.emit(Played(game_of("5-5").steps[0]))
    channel.emit(Looked())
    assert heard == [Played, Updated, Looked]
