"""A home with players.json 1, tournaments.json 1 and results of version 3."""

import shutil

import pytest
from samples import DATA

from uttt_qt.cli import main
from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent, PairOptions
from uttt_qt.players.ratings import Opposition
from uttt_qt.players.tournament import TournamentGame


@pytest.mark.parametrize("way", ["as it is", "restored", "restored twice into a home in use"])
def test_it_opens_whole(home, tmp_path, qapp, make_app, way):
    shutil.copytree(DATA / "home-1.2", home)
    if way != "as it is":
        assert main(["backup", archive := str(tmp_path / "all.zip")]) == 0
        shutil.rmtree(home)
        if "in use" in way:
            (used := make_app()).services.players.welcome("Cy")
            used.dispose()
            assert main(["restore", archive]) == 0
        assert main(["restore", archive]) == 0
    app = make_app()
    services = app.services
    assert app.file_notice == ""
    assert [
        (p.name, p.colour, p.is_hidden) for p in services.roster.everyone() if p.name != "Cy"
    ] == [
        ("Ann", 0, False),
        ("Bo", 3, False),
        ("Tom", 2, True),
        ("Zoë", 1, False),
    ]
    assert (services.player.name, services.roster.level) == ("Ann", Level.MEDIUM)
    assert services.players.options_of(services.new_games.pair(Opponent.HUMAN)) == PairOptions(
        most_boards=True, clock="180+2", second_clock="600+5", even_it_out=True
    )
    results = services.history.results("ann")
    assert [(each.change, each.opposition, each.is_left) for each in results] == [
        (361, None, False),
        (-137, Opposition(554, 300), False),
        (-214, None, True),
    ]
    (cup,) = services.tournaments.all
    assert (cup.name, cup.games, cup.left) == ("Cup", (TournamentGame(3, 0, 0),), (3,))
    assert (cup.options.clock, app.screen.tournament.about) == ("300+0", "Played: 1 of 4")
    app.open(home / "games" / "2026-12-31-080532-d522a3.utn")
    assert [card.clock.text() for card in app.screen.cards] == ["2:58", "10:05"]
    assert app.wins == (0, 1)
