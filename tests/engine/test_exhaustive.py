from samples import ROOT, endgames


def test_the_benchmarks_referee_agrees_with_the_solved_endgames(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from exhaustive import wins_within

    def empty_cells(endgame):
        return sum(endgame[0].empty_cells(board).bit_count() for board in range(9))

    values = set()
    for start, value, _right in sorted(endgames(), key=empty_cells)[:12]:
        wins, loses = (wins_within(start, mark) for mark in (start.turn, start.turn.other))
        assert (wins, loses) == (value == "win", value == "loss")
        assert not wins_within(start, start.turn, 0)
        values.add(value)
    assert len(values) > 1
