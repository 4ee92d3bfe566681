"""Checks the coach's reasons by trying moves, sharing no code with the coach."""

from dataclasses import replace

from prover import loses_within, wins_within
from samples import winner_after

from uttt_qt.coach.reasons import Why


def _boards_won(start):
    return {
        move.board for move in start.legal_moves if start.settle_move(move).won_board is not None
    }


def _wins_board(start, move, mark):
    return replace(start, turn=mark, required=None).settle_move(move).won_board == move.board


def _can_win_now(start):
    if start.outcome:
        return start.outcome.winner is start.turn
    return any(winner_after(start, move) is start.turn for move in start.legal_moves)


def check_reason(reason, start, move, better=None):
    mover, after = start.turn, start.play(move)
    instead = start.play(better) if better else None
    checks = {
        Why.WINS_GAME: lambda: winner_after(start, move) is mover,
        Why.FORCES_WIN: lambda: loses_within(after, reason.moves - 1),
        Why.STOPS_WIN: lambda: (
            not _can_win_now(after) and any(_can_win_now(start.play(m)) for m in start.legal_moves)
        ),
        Why.WINS_BOARD: lambda: _wins_board(start, move, mover) and reason.board == move.board,
        Why.BLOCKS_LINE: lambda: _wins_board(start, move, mover.other),
        Why.SENDS_SAFELY: lambda: after.required is not None and not _boards_won(after),
        Why.MAKES_THREAT: lambda: (
            move.board in _boards_won(replace(after, turn=mover, required=move.board))
        ),
        Why.BEST_FOUND: lambda: (
            not _wins_board(start, move, mover) and not _wins_board(start, move, mover.other)
        ),
        Why.MISSED_WIN: lambda: (
            winner_after(start, better) is mover and winner_after(start, move) is not mover
        ),
        Why.LOST_GAME: lambda: winner_after(start, move) is mover.other,
        Why.ALLOWED_WIN: lambda: _can_win_now(after) and not _can_win_now(instead),
        Why.MISSED_FORCED_WIN: lambda: loses_within(instead, reason.moves - 1),
        Why.ALLOWED_FORCED_WIN: lambda: wins_within(after, reason.moves),
        Why.GAVE_FREE_CHOICE: lambda: after.required is None and len(after.open_boards) > 1,
        Why.GAVE_BOARD: lambda: reason.board in _boards_won(after) - _boards_won(instead),
        Why.MISSED_BOARD: lambda: (
            _wins_board(start, better, mover) and not _wins_board(start, move, mover)
        ),
        Why.MISSED_BLOCK: lambda: (
            _wins_board(start, better, mover.other) and not _wins_board(start, move, mover.other)
        ),
        Why.WORSE_CHANCES: lambda: better != move,
    }
    assert reason.mover is mover
    assert checks[reason.why](), (reason, start, move, better)
