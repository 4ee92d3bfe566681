import json
import shutil

import pytest
from histories import enter
from hypothesis import given
from hypothesis import strategies as st
from samples import DATA, game_of

from uttt_qt.cli import main
from uttt_qt.engine.levels import Level
from uttt_qt.play.scoreboard import series_by_pairing
from uttt_qt.players.lineup import Lineup, computer_seat, human_seat
from uttt_qt.players.people import People
from uttt_qt.rules import Mark, read_record

NAMES = st.sampled_from(["Ann", "ANN", "Anm", "Bo", "ann#2", "Zoë"])


@given(st.lists(st.tuples(st.sampled_from(["add", "rename", "merge"]), NAMES, NAMES), max_size=14))
def test_every_id_leads_to_one_player_whatever_is_done(steps):
    people, owners = People(), {}
    for step, name, other in steps:
        player, second = people.named(name), people.named(other)
        if step == "add":
            people = people.add(name)
            owners[people.named(name).id] = name.casefold()
        elif player and (second or step == "rename"):
            people = (
                people.merge(player.id, second.id)
                if step == "merge"
                else people.rename(player.id, other)
            )
            owners = {k: other.casefold() if v == name.casefold() else v for k, v in owners.items()}
    names = [each.name.casefold() for each in people.everyone]
    assert sorted(names) == sorted(set(owners.values()))
    assert {key: people.get(key).name.casefold() for key in owners} == owners
    assert all(key in people.ids_of(people.get(key).id) for key in owners)
    assert people.join(people) == people
    assert People().join(people).everyone == people.everyone


def players(capsys, *words):
    capsys.readouterr()
    assert main(["players", *words]) == 0
    return capsys.readouterr().out


def listed(capsys):
    rows = json.loads(players(capsys, "--json"))
    return {row["name"]: (row["rating"], row["games"], row["puzzles"]) for row in rows}


def scores(services, name, other):
    seats = (
        computer_seat(Level.BEGINNER),
        computer_seat(Level.EASY),
        services.players.find(other).seat,
    )
    lineups = (Lineup(services.players.find(name).seat, seat) for seat in seats)
    return [
        services.library.pair_tally(series_by_pairing(services, each).values()) for each in lineups
    ]


def test_a_home_of_release_1_1_keeps_everything_through_a_rename_and_a_merge(
    home, qapp, make_app, capsys
):
    shutil.copytree(DATA / "home-1.1", home)
    before, services = listed(capsys), make_app().services
    assert before == {"Bo": (200, 1, 0), "Zoë": (100, 3, 1)}
    score, mistakes = scores(services, "Zoë", "Bo"), services.practice.record_of("zoë").mistakes
    assert [sum(each.wins) for each in score] == [1, 1, 1]
    assert mistakes

    players(capsys, "rename", "zoe\N{COMBINING DIAERESIS}", "Zoey")
    assert listed(capsys) == {"Bo": before["Bo"], "Zoey": before["Zoë"]}
    services.players.welcome("Cy")
    players(capsys, "merge", "Zoey", "Cy")
    assert listed(capsys) == {"Bo": before["Bo"], "Cy": before["Zoë"]}
    app = make_app()
    assert (app.services.player.name, scores(app.services, "Cy", "Bo")) == ("Cy", score)
    assert app.services.practice.record_of("cy").mistakes == mistakes
    assert not any("Zoë" in row for row in app.listed_games())
    app.screen.filters.search.setText("cy")
    app.wait(lambda: app.screen.games.query.texts and app.screen.games.rowCount() >= 3)


def test_merging_counts_both_players_games_in_the_order_played(app):
    history, store = app.services.history, app.services.players
    games = [
        ("Ann", Level.EASY, 1),
        ("Anm", Level.HARD, 0),
        ("Ann", Level.MEDIUM, 1),
        ("Anm", Level.EASY, 1),
    ]
    for number, (name, level, points) in enumerate(games):
        enter(history, store.welcome(name).id, str(number), level, points)
        enter(history, "twin", str(number), level, points)
        app.services.practice.change(name, lambda record, key=str(number): record.note_solved(key))
    store.merge(store.find("Anm"), store.find("Ann"))
    for _round in range(2):
        assert history.rating("ann") == history.rating("twin")
        assert app.services.practice.solved_count("ann") == 4
        for name in ("anm", "twin"):
            enter(history, name, "later", Level.HARD, 1)
        app.services.practice.change("anm", lambda record: record.note_solved("0"))


def test_a_name_that_was_given_up_starts_afresh_for_somebody_else(app):
    store = app.services.players
    enter(app.services.history, store.welcome("Ann").id, "won", Level.HARD, 1)
    store.rename(store.find("Ann"), "Anna")
    store.seat("player1", "Ann")
    app.new_game()
    app.click("5-5")
    assert app.services.history.results(app.services.player.id) == []
    assert Lineup.from_tags(read_record(app.live_game.document.path).tags).first.player == "ann#2"


def test_a_name_of_release_1_1_with_its_accent_apart_keeps_its_results(make_app):
    app = make_app(player1=(name := "Zoe\N{COMBINING DIAERESIS}"))
    enter(app.services.history, name, "won", Level.BEGINNER, 1)
    assert app.services.history.results(app.services.players.find("Zoë").id)


def test_a_name_that_release_1_1_forgot_is_a_hidden_player(app, capsys):
    enter(app.services.history, "old tom", "won", Level.BEGINNER, 1)
    assert players(capsys) == "Old Tom: rating 348?, games 1, puzzles 0, hidden\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rename", "Nobody", "Cy"], "no player called Nobody"),
        (["rename", "Ann", "bo"], "already a player called Bo"),
        (["rename", "Ann", "player 2"], "already a player called Player 2"),
        (["rename", "Ann", " "], "from 1 to 30"),
        (["rename", "Ann", "x" * 31], "from 1 to 30"),
        (["merge", "Ann", "ANN"], "with themselves"),
        (["merge", "Ann", "Cy"], "no player called Cy"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(app, capsys, words, cause):
    for name in ("Ann", "Bo"):
        app.services.players.welcome(name)
    before = app.services.players.path.read_bytes()
    assert main(["players", *words]) == 1
    assert cause in capsys.readouterr().err
    assert app.services.players.path.read_bytes() == before


def test_imported_games_count_in_the_statistics_and_not_in_the_rating(app, capsys):
    app.services.players.welcome("Ann")
    app.paste('[X "Ann"] [O "Bo"] 5-5 1-0\n\n[X "Bo"] [O "ann"] 5-1 1-0\n\n5-2 1-0')
    app.answer("Close")
    app.paste(game_of("5-3").resign(Mark.X))
    assert listed(capsys) == {"Ann": (200, 2, 0)}
    app.menu.progress.trigger()
    app.pick(app.screen.player, 0)
    assert (app.screen.results.value.text(), app.screen.rating.value.text()) == ("1 · 0 · 1", "–")


def test_namesakes_can_be_told_apart_and_a_friend_is_none_of_the_players():
    lineup = Lineup(human_seat("Ann", 1), human_seat("ann", 2, is_remote=True))
    stored = Lineup.from_tags(lineup.to_tags())
    assert lineup.shown_pair == stored.shown_pair == ("Ann", "ann (friend)")
    assert (stored.first.player, stored.second.player) == ("ann", "")
    assert Lineup.from_tags({"X": "Ann", "O": "Ann"}).shown_pair == ("Ann (X)", "Ann (O)")


def test_one_bad_value_costs_only_itself_and_a_later_version_is_left_alone(home, make_app):
    home.mkdir()
    rows = [{"id": "ann", "name": "Ann", "colour": 99}, {"id": "bo"}, {"id": "cy", "name": "Cy"}]
    (path := home / "players.json").write_text(json.dumps({"version": 1, "players": rows}))
    app = make_app()
    assert [each.name for each in app.services.roster.everyone()] == ["Ann", "Cy"]
    assert "players.json.damaged" in app.file_notice
    path.write_text(later := '{"version": 2, "people": []}')
    app.services.players.welcome("Di")
    assert (path.read_text(), "later version" in str(app.services.saves.error)) == (later, True)
