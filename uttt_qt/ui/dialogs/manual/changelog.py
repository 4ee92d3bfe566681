"""What a player gets with each release, newest first."""

from uttt_qt.i18n import _
from uttt_qt.ui.dialogs.manual.pages import ManualPage, Term

NEWS = "news"


def news_page() -> ManualPage:
    return ManualPage(
        NEWS,
        _("What’s new"),
        [
            Term(
                _("Version {version}", version="1.2.0"),
                _("The coach checks its verdicts twice, and shows wins, draws and losses apart."),
            ),
            _(
                "The coach speaks in one sentence and a picture, picks three moments of each game, "
                "and can warn you before a move. Learn has twelve lessons, and puzzles from the "
                "whole game."
            ),
            _(
                "The levels are now animals. Beginner is Chick, Easy is Frog, Medium is Panda, "
                "Hard is Wolf and Master is Dragon. Files and commands keep the old names."
            ),
            _(
                "Accuracy has a new, stricter scale. Your earlier figures are worked out again. "
                "If you keep figures from “uttt review”, review those games again too."
            ),
            _(
                "Players can be renamed and merged, and games between them are rated. There are "
                "head starts, tournaments, and a time for the whole game."
            ),
            _(
                "Rules and timers now belong to each pair. Those that you had stay with the two "
                "players who were chosen last."
            ),
            _("A loss counts for your rating even after a hint, and so does a game you leave."),
            _(
                "Analysis has an opening explorer, a book, drills, arrows and PDFs, and can use "
                "another engine. What you paste there now opens there."
            ),
            _("Import whole folders, in more notations, and have many games reviewed at once."),
            _("Back up everything to one file, and undo any edit in Analysis."),
            _(
                "Deleted games stay until you remove them for good. “Copy the game” leaves out its "
                "title; to pass that on, copy it with its notes."
            ),
            _(
                "Text is refused, with its line, if words stand among its moves, if a title might "
                "hold a move, or if it mixes notations. Put remarks in braces, and keep to one "
                "notation."
            ),
            _(
                "A list of digits that can be read both as pairs and as OpenSpiel’s history is now "
                "asked about. On the command line, add --reading."
            ),
            _("Your results against each level are now in Progress alone, and not in Games."),
            _(
                "Friends are remembered, with one score, and can be challenged at any time, so the "
                "app listens for them until you remove them. A slow move is also left at Nostr "
                "relays. To use none, empty Mailboxes in the options."
            ),
            _(
                "Games on the same network are now encrypted. For a new game with a friend, both "
                "of you need this version. Online games that you have begun go on. One begun on "
                "the same network opens without its link, so host a new one."
            ),
            _(
                "For programs: {old} is gone. {new} still says what it assumed about a file.",
                old="Record.has_digit_pairs",
                new="uttt show",
            ),
            Term(
                _("Version {version}", version="1.1.0"),
                _("A new look with sound, a stronger computer, and play with a friend anywhere."),
            ),
            _("Fifteen levels, a rating of your own, and Match me for an even game."),
            _("A coach that says why, and over a thousand puzzles."),
            _("Side lines and notes in your games, and a library to search them in."),
            Term(_("Version {version}", version="1.0.0"), _("The first release.")),
            _("Play a friend on one machine or over the network, or the computer at five levels."),
            _("Three draw rules, a turn timer with four penalties, and a scoreboard."),
            _("A hint that explains itself, and a coach that reviews your games."),
            _("Seven languages, light and dark themes, and play by keyboard or screen reader."),
        ],
    )
