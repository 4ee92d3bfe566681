"""Who can be chosen to play, and what follows for whoever is seated."""

from uttt_qt.engine.levels import Level
from uttt_qt.players.level_ratings import even_match
from uttt_qt.players.lineup import clean_name
from uttt_qt.players.people import Player, colour_for
from uttt_qt.players.ratings import form
from uttt_qt.storage.library import Library
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.practice import PracticeStore
from uttt_qt.storage.results import History

_MOST_OTHERS = 40


class Roster:
    def __init__(
        self, players: PlayerStore, history: History, practice: PracticeStore, library: Library
    ) -> None:
        self._players, self._history = players, history
        self._practice, self._library = practice, library

    @property
    def player(self) -> Player:
        """Whoever is playing: the first of two, or the one who plays the computer or a friend."""
        return self._players.seated("player1")

    @property
    def name_for_friends(self) -> str:
        """Without one, the host goes by Player 1 and the guest by Player 2."""
        return "" if self.player.is_nameless else self.player.name

    @property
    def level(self) -> Level:
        """The one that was chosen, or under Match me the one for an even game."""
        player = self.player
        return self._players.level_of(player) or even_match(form(self._history.results(player.id)))

    def everyone(self) -> list[Player]:
        """Hidden players too, but those without a name only once they have played."""
        self._players.adopt({*self._history.player_ids, *self._practice.player_ids})
        return [p for p in self._players.people.everyone if not p.is_nameless or self.has_played(p)]

    def on_show(self) -> list[Player]:
        """Those to choose from."""
        shown = (each for each in self._players.people.everyone if not each.is_hidden)
        return [p for p in shown if not p.is_nameless or p == self.player or self.has_played(p)]

    def with_games(self) -> list[Player]:
        """Those on show, friends, and then the others who have the most games in the library."""
        people, names = self._players.people, self._library.index.explorer.names(_MOST_OTHERS)
        others = (
            Player(key, clean_name(name) or "?", colour_for(key))
            for key, name in names.items()
            if not people.get(key)
        )
        return [*self.on_show(), *filter(self.has_played, people.friends), *others]

    def has_played(self, player: Player) -> bool:
        ids = self._players.ids_of(player.id)
        return bool(
            self._library.index.has_games_of(ids)
            or self._history.results(player.id)
            or self._practice.record_of(player.id).turn
        )
