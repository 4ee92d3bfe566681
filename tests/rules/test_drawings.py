from hypothesis import given
from hypothesis import strategies as st

from uttt_qt.rules import Move
from uttt_qt.rules.drawings import Drawing, Ink, take_drawings, with_drawings

CELLS = st.builds(Move, st.integers(0, 8), st.integers(0, 8))


@given(st.text().map(str.strip), st.lists(st.builds(Drawing, st.sampled_from(Ink), CELLS, CELLS)))
def test_drawings_and_text_come_back_apart(text, drawings):
    found_text, found = take_drawings(with_drawings(text, drawings))
    assert (found_text, set(found)) == (text, set(drawings))


def test_commands_are_read_anywhere_and_those_of_chess_stay_as_text():
    ring, arrow = (
        Drawing(Ink.RED, Move(4, 4), Move(4, 4)),
        Drawing(Ink.GREEN, Move(4, 2), Move(2, 6)),
    )
    assert take_drawings("See [%csl R5-5] this [%cal G5337, G5-33-7]") == (
        "See this",
        (ring, arrow),
    )
    assert take_drawings("[%cal Ge2e4] [%csl G5-0]") == ("[%cal Ge2e4] [%csl G5-0]", ())
