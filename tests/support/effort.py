"""Cuts the coach's searches short, for tests that are not about its judgement."""

from uttt_qt.coach import blame, evidence, hint, lines, review
from uttt_qt.engine.limits import Limits


def hurry_the_coach(monkeypatch, nodes=500):
    monkeypatch.setattr(evidence, "LOOKS", (nodes, 2 * nodes, 4 * nodes, 8 * nodes))
    monkeypatch.setattr(hint, "BUDGET", Limits(nodes=2 * nodes))
    monkeypatch.setattr(lines, "DRAW_BUDGET", Limits(nodes=4 * nodes))
    for module, budget in ((lines, "STEP_BUDGET"), (blame, "BUDGET"), (review, "STAKE_BUDGET")):
        monkeypatch.setattr(module, budget, Limits(nodes=300))
