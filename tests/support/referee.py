"""Replays the coach's lines and confirms its claims. It uses none of the coach's tests.

In each claim, `r` is the reason, `own` the line of the move that it is about, and `alt` that of
the move it is set against, of which the claim must not hold. Praise may have no `alt`.
"""

from itertools import pairwise

from prover import loses_within, wins_within
from replay import (
    ROWS,
    Replay,
    holds,
    is_dead,
    is_free,
    is_gift,
    needed_boards,
    open_rows,
    rows_through,
    takings,
    threats,
    winner,
    wins_now,
)

from uttt_qt.coach.pictures import picture_of

# Longer forced wins are replayed to their end, but not proved against every defence.
PROVED_MOVES = 4


def key_ply(r):
    return len(r.line) - 1


def is_at(r, own, ply):
    return own.moves[ply].board == r.board


def matters_more(one, other, ply):
    (vital, rows), (_vital, other_rows) = one.worth(ply), other.worth(ply)
    return one.moves[ply].board != other.moves[ply].board and (vital or rows > other_rows)


def is_rare(own, alt, test):
    """Whether the test passes after this move, and not after the other or after most."""
    others = [alt.after] if alt else [*map(own.start.play, own.start.legal_moves)]
    return test(own.after) and 2 * sum(map(test, others)) <= len(others)


def is_quiet(at):
    replies = (Replay(at, [move]) for move in at.legal_moves)
    return not is_gift(at) and not any(reply.new_threats(0) for reply in replies)


def keeps(own, board, mark):
    return board not in own.boards_taken(mark.other)


def takes_later(r, own, mark):
    ply = key_ply(r)
    return ply > 1 and own.at[ply].turn is mark and own.took(ply) == r.board


def builds_later(r, own, mark):
    ply = key_ply(r)
    is_made = own.at[ply].turn is mark and is_at(r, own, ply) and own.new_threats(ply)
    return ply > 1 and is_made and own.builds(r.board, mark)


def reply_does(r, own, alt, does):
    is_lasting = is_at(r, own, 1) and does(own) and keeps(own, r.board, own.you)
    return is_lasting and (not does(alt) or matters_more(own, alt, 1))


def room(story):
    return sum(story.you not in marks for marks in story.rows_at_cell())


def cuts(story):
    return sum(story.you in marks and story.me not in marks for marks in story.rows_at_cell())


def rows_sent_to(story):
    return rows_through(story.start, story.after.required, story.you)


def begun_rows_sent_to(story):
    rows = (row for row in open_rows(story.start, story.you) if story.after.required in row)
    return sum(story.you in map(story.start.board_winner, row) for row in rows)


def rows_played_in(story):
    return rows_through(story.start, story.move.board, story.me)


def ends_in_win(story, mark, moves):
    return winner(story.end) is mark and sum(at.turn is mark for at in story.at[:-1]) <= moves


def forces_win(story, moves):
    is_proved = moves > PROVED_MOVES or loses_within(story.after, moves - 1)
    return ends_in_win(story, story.me, moves) and is_proved


def allows_win(story, moves):
    is_proved = moves > PROVED_MOVES or wins_within(story.after, moves)
    return ends_in_win(story, story.you, moves) and is_proved


FOR = {
    "wins-game": lambda r, own, alt: winner(own.after) is own.me,
    "forces-win": lambda r, own, alt: forces_win(own, r.moves),
    "stops-win": lambda r, own, alt: is_rare(own, alt, lambda at: not wins_now(at)),
    "holds-draw": lambda r, own, alt: not winner(own.end) and not wins_now(own.after),
    "holds-out": lambda r, own, alt: winner(own.end) is own.you,
    "only-move": lambda r, own, alt: own.start.legal_moves == [own.move],
    "best-found": lambda r, own, alt: len(r.line) > 1,
    "wins-board": lambda r, own, alt: (
        own.took(0) == r.board and not (alt and alt.took(0) == r.board)
    ),
    "sacrifice": lambda r, own, alt: (
        own.took(0) is None and own.took(1) is not None and takes_later(r, own, own.me)
    ),
    "double-threat": lambda r, own, alt: (
        is_at(r, own, 0)
        and own.new_threats(0) > 1
        and keeps(own, r.board, own.me)
        and not (alt and alt.new_threats(0) > 1 and is_at(r, alt, 0))
    ),
    "makes-threat": lambda r, own, alt: (
        is_at(r, own, 0)
        and own.new_threats(0)
        and keeps(own, r.board, own.me)
        and not (alt and alt.new_threats(0))
    ),
    "blocks-line": lambda r, own, alt: (
        is_at(r, own, 0) and own.blocks(0) and keeps(own, r.board, own.me)
    ),
    "leaves-no-safe-cell": lambda r, own, alt: (
        own.after.required == r.board and own.corners(0) and not (alt and alt.corners(0))
    ),
    "offers-poison": lambda r, own, alt: (
        own.after.required == r.board
        and takings(own.after)
        and own.moves[1] not in takings(own.after)
        and all(is_gift(own.after.play(move)) for move in takings(own.after))
    ),
    "gains-board": lambda r, own, alt: takes_later(r, own, own.me),
    "prepares-threat": lambda r, own, alt: builds_later(r, own, own.me),
    "keeps-threat": lambda r, own, alt: (
        threats(own.start, r.board, own.me) and holds(own.horizon, r.board, own.me)
    ),
    "saves-board": lambda r, own, alt: (
        keeps(own, r.board, own.me) and not keeps(alt, r.board, own.me)
    ),
    "gives-less": lambda r, own, alt: (
        own.took(1) == r.board and alt.took(1) is not None and matters_more(alt, own, 1)
    ),
    "plays-key-board": lambda r, own, alt: (
        is_at(r, own, 0) and rows_played_in(own) > rows_played_in(alt)
    ),
    "strong-cell": lambda r, own, alt: is_at(r, own, 0) and room(own) > room(alt),
    "spoils-lines": lambda r, own, alt: is_at(r, own, 0) and cuts(own) > cuts(alt),
    "gains-free-choice": lambda r, own, alt: (
        own.frees(1) and own.at[2].is_closed(own.moves[1].cell)
    ),
    "keeps-in-board": lambda r, own, alt: own.confines(0) == r.board,
    "sends-to-dead-board": lambda r, own, alt: (
        own.after.required == r.board and is_dead(own.after, r.board)
    ),
    "sends-to-minor-board": lambda r, own, alt: (
        own.after.required == r.board and rows_sent_to(own) < rows_sent_to(alt)
    ),
    "sends-quietly": lambda r, own, alt: (
        own.after.required == r.board and is_rare(own, alt, is_quiet)
    ),
    "sends-safely": lambda r, own, alt: (
        own.after.required == r.board and is_rare(own, alt, lambda at: not is_gift(at))
    ),
    "only-safe-cell": lambda r, own, alt: (
        len(own.start.legal_moves) > 1
        and [m for m in own.start.legal_moves if not is_gift(own.start.play(m))] == [own.move]
    ),
    "refuses-board": lambda r, own, alt: own.took(0) is None and alt.took(0) == r.board,
    "every-reply-loses": lambda r, own, alt: all(
        wins_now(own.after.play(reply)) for reply in own.after.legal_moves
    ),
    "quiet-reply": lambda r, own, alt: (
        own.after.required == r.board
        and [bool(s.took(1) is not None or s.new_threats(1) or s.blocks(1)) for s in (own, alt)]
        == [False, True]
    ),
}

AGAINST = {
    "missed-win": lambda r, own, alt: winner(alt.after) is own.me is not winner(own.after),
    "lost-game": lambda r, own, alt: winner(own.after) is own.you is not winner(alt.after),
    "allowed-win": lambda r, own, alt: winner(own.at[2]) is own.you and not wins_now(alt.after),
    "missed-forced-win": lambda r, own, alt: forces_win(alt, r.moves),
    "allowed-forced-win": lambda r, own, alt: allows_win(own, r.moves),
    "already-lost": lambda r, own, alt: winner(own.end) is winner(alt.end) is own.you,
    "nearly-lost": lambda r, own, alt: not wins_now(own.start),
    "worse-chances": lambda r, own, alt: own.move != alt.move and len(r.line) > 1,
    "poisoned-board": lambda r, own, alt: own.took(0) == r.board and alt.took(0) is None and r.more,
    "took-too-soon": lambda r, own, alt: (
        own.took(0) == r.board and alt.took(0) is None and holds(alt.horizon, r.board, own.me)
    ),
    "gave-free-choice": lambda r, own, alt: own.frees(0) and not alt.frees(0),
    "gave-board": lambda r, own, alt: reply_does(r, own, alt, lambda s: s.took(1) is not None),
    "sent-to-threat": lambda r, own, alt: (
        own.after.required == r.board and takings(own.after) and not takings(alt.after)
    ),
    "allowed-spoiling": lambda r, own, alt: (
        is_at(r, own, 1)
        and cuts(Replay(own.after, own.moves[1:])) > cuts(Replay(alt.after, alt.moves[1:]))
    ),
    "allowed-double-threat": lambda r, own, alt: reply_does(
        r, own, alt, lambda s: s.new_threats(1) > 1
    ),
    "allowed-threat": lambda r, own, alt: reply_does(r, own, alt, lambda s: s.new_threats(1)),
    "allowed-block": lambda r, own, alt: reply_does(r, own, alt, lambda s: s.blocks(1)),
    "no-safe-cell": lambda r, own, alt: is_at(r, own, 2) and own.corners(1) and not alt.corners(1),
    "lost-board": lambda r, own, alt: takes_later(r, own, own.you) and keeps(alt, r.board, own.me),
    "led-to-threat": lambda r, own, alt: (
        builds_later(r, own, own.you) and not alt.builds(r.board, own.you)
    ),
    "sent-to-key-board": lambda r, own, alt: (
        own.after.required == r.board and rows_sent_to(own) > rows_sent_to(alt)
    ),
    "sent-beside-board": lambda r, own, alt: (
        own.after.required == r.board and begun_rows_sent_to(own) > begun_rows_sent_to(alt)
    ),
    "poor-sending": lambda r, own, alt: own.after.required == r.board != alt.after.required,
    "missed-board": lambda r, own, alt: (
        alt.took(0) == r.board and (own.took(0) is None or matters_more(alt, own, 0))
    ),
    "missed-block": lambda r, own, alt: (
        is_at(r, alt, 0) and alt.blocks(0) and threats(own.after, r.board, own.you)
    ),
    "missed-double-threat": lambda r, own, alt: (
        is_at(r, alt, 0) and alt.new_threats(0) > 1 >= own.new_threats(0)
    ),
    "missed-threat": lambda r, own, alt: (
        is_at(r, alt, 0) and alt.new_threats(0) and not own.new_threats(0)
    ),
    "missed-sacrifice": lambda r, own, alt: (
        alt.took(1) is not None
        and own.took(1) is None
        and r.board in alt.boards_taken(own.me) - own.boards_taken(own.me)
    ),
    "missed-gain": lambda r, own, alt: (
        r.board in alt.boards_taken(own.me) - own.boards_taken(own.me)
    ),
    "missed-squeeze": lambda r, own, alt: alt.corners(0) and not is_gift(own.at[2]),
    "missed-build-up": lambda r, own, alt: (
        alt.builds(r.board, own.me) and not own.builds(r.board, own.me)
    ),
    "weak-cell": lambda r, own, alt: (
        is_at(r, own, 0) and is_at(r, alt, 0) and room(own) < room(alt)
    ),
    "left-lines-open": lambda r, own, alt: is_at(r, alt, 0) and cuts(own) < cuts(alt),
    "minor-board": lambda r, own, alt: (
        is_at(r, own, 0) and not is_at(r, alt, 0) and rows_played_in(own) < rows_played_in(alt)
    ),
    "dead-board": lambda r, own, alt: (
        is_at(r, own, 0) and is_dead(own.start, r.board) and not is_dead(alt.start, alt.move.board)
    ),
}

# These are about the positions before and after the last move of the reason's line.
MEANINGS = {
    "decides-game": lambda r, before, after: r.board in needed_boards(before, r.mover),
    "makes-big-threat": lambda r, before, after: (
        r.board in needed_boards(after, r.mover) - needed_boards(before, r.mover)
    ),
    "makes-big-fork": lambda r, before, after: (
        r.board == r.boards[0] != r.boards[1]
        and r.board not in needed_boards(before, r.mover)
        and set(r.boards) <= needed_boards(after, r.mover)
    ),
    "pays-board": lambda r, before, after: (
        before.turn is r.mover.other
        and r.line[-1] in takings(before)
        and r.line[-1].board == r.board
    ),
    "kills-big-line": lambda r, before, after: (
        r.board in needed_boards(before, r.mover) and after.board_winner(r.board) is r.mover.other
    ),
    "kills-last-line": lambda r, before, after: (
        open_rows(before, r.mover) and not (open_rows(after, r.mover) or after.rules.clear_all)
    ),
    "key-board": lambda r, before, after: rows_through(before, r.board, r.mover) == r.moves,
    "winning-line": lambda r, before, after: (
        winner(after) is r.mover
        and r.boards in ROWS
        and {after.board_winner(b) for b in r.boards} == {r.mover}
    ),
}


def check_rows(reason, own, alt):
    """Its marks are played in one of the lines, and its rows are as its code says."""
    code, (key, player) = reason.why.value, reason.marks[-1]
    story = alt if code.startswith("missed-") or code == "refuses-board" else own
    if code == "sent-to-threat":
        story = Replay(own.start, [own.move, key])
    played = [(move, at.turn) for move, at in zip(story.moves, story.at, strict=False)]
    assert set(reason.marks) <= set(played), reason
    # Where boards are cleared, a cell can be played twice.
    befores = [story.at[ply] for ply, each in enumerate(played) if each == (key, player)]
    owner = player.other if "block" in code or code == "allowed-spoiling" else player
    is_begun = "threat" in code or code in ("missed-build-up", "allowed-spoiling")
    count = 1 if is_begun and code != "sent-to-threat" else 2

    def is_as_said(at, row):
        marks = [at.mark_at(cell) for cell in row]
        return (marks.count(owner), marks.count(None)) == (count, 3 - count)

    for row in reason.rows:
        assert tuple(cell.cell for cell in row) in ROWS, reason
        assert {cell.board for cell in row} == {key.board}, reason
        assert any(is_as_said(at, row) for at in befores), reason
    ends_by_filling = "win" in code and not reason.rows
    assert ends_by_filling or any(key in row for row in reason.rows), reason


def check_picture(start, picture, move):
    """It lights the move, each arrow is a true sending, and no mark is drawn on another."""
    assert move in (picture.right, picture.wrong) or picture == type(picture)()
    assert {picture.right, picture.wrong} <= {None, *start.legal_moves}
    for source, end in picture.arrows:
        assert source.cell == getattr(end, "board", end), picture
    if not start.rules.draw_rules:
        assert not any(start.mark_at(cell) for cell, _mark in picture.marks), picture
    assert bool(picture.frees) <= is_free(start.play(move))


def check_reason(reason, own, alt=None):
    code, length = reason.why.value, len(reason.line)
    assert reason.line == own.moves[: max(1, length)], reason
    if code in MEANINGS:
        is_true = MEANINGS[code](reason, *own.at[length - 1 : length + 1])
    else:
        is_true = reason.mover is own.me and (FOR | AGAINST)[code](reason, own, alt)
    assert is_true, (reason, own.start, own.moves, alt and alt.moves)
    if reason.marks:
        check_rows(reason, own, alt)
    for further in reason.more:
        check_reason(further, own, alt)


def check_line(start, score, moves):
    """A line that is said to win or lose does so in time."""
    story = Replay(start, moves)
    if score.wins_in:
        assert ends_in_win(story, story.me, score.wins_in), (start, moves)
    elif score.loses_in is not None:
        assert ends_in_win(story, story.you, score.loses_in), (start, moves)
    return story


def check_verdict(start, verdict):
    own = check_line(start, verdict.played.score, (verdict.played.move, *verdict.line))
    best = check_line(start, verdict.best.score, verdict.best_line)
    assert best.move == verdict.best.move
    is_against = verdict.reason.why.value in AGAINST
    check_reason(verdict.reason, own, best if is_against else None)
    stands_alone = own.move == best.move or verdict.is_lost
    check_reason(verdict.best_reason, best, None if stands_alone else own)
    check_picture(start, picture_of(start, verdict.reason, verdict.best_line), own.move)
    check_picture(start, picture_of(start, verdict.best_reason), best.move)
    if verdict.grade.value in ("mistake", "blunder"):
        assert own.move in picture_of(start, verdict.reason, verdict.best_line).cells


def check_hint(start, hint):
    own = check_line(start, hint.score, hint.best_line)
    assert own.move == hint.move
    if hint.rival:
        assert (hint.rival.best_line, hint.rival.best_reason) == (own.moves, hint.reason)
        check_verdict(start, hint.rival)
    else:
        check_reason(hint.reason, own)
        check_picture(start, picture_of(start, hint.reason), own.move)


def check_review(game, findings):
    """Each verdict is true, and what is proven at one move holds at the next."""
    findings = sorted(findings, key=lambda finding: finding.index)
    assert [finding.index for finding in findings] == [*range(len(game.steps) + 1)]
    for finding, later in pairwise(findings):
        if not (verdict := finding.verdict):
            continue
        start = game.position_after(finding.index)
        check_verdict(start, verdict)
        assert verdict.played.move == game.steps[finding.index].event
        chances = [f.score_for_x(game).chance for f in (finding, later)]
        before, after = chances if start.turn.name == "X" else (1 - chance for chance in chances)
        best, played = verdict.best.score, verdict.played.score
        if verdict.grade.value in ("inaccuracy", "mistake", "blunder"):
            assert abs(before - best.chance) < 1e-9
            assert abs(after - played.chance) < 1e-9
            assert not played.wins_in
        elif best.proven and played.proven:
            assert best.chance == played.chance
        if played.wins_in:
            assert before == 1
