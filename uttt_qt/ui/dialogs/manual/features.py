"""The manual's pages on what the app does besides playing, and its questions."""

from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _
from uttt_qt.ui.dialogs.manual.pages import Block, ManualPage, Term


def pages_beyond_a_game() -> list[ManualPage]:
    coach: list[Block] = [
        _(
            "The coach says one sentence, and lights the cells that it is about. A question mark "
            "stands on a wrong move, a tick on a right one, and an arrow shows where a move sends. "
            "“Details” has the moves by number."
        ),
        Term(
            _("Moments"),
            _(
                "After a game, “Review” shows up to three moments that decided it. Each leads to a "
                "lesson."
            ),
        ),
        Term(
            _("Look again?"),
            _(
                "Switch it on for a player under “Players”. The app then asks before "
                "a move that gives away a board, a free choice or the game. It is off against a "
                "friend elsewhere."
            ),
        ),
        Term(
            _("Moves"),
            _(
                "Review grades every move by the expected score it gave away, and finds the "
                "turning point. Click the graph or a move to see it; a tick shows the better cell. "
                "The signs are ★ best, ✓ good, ?! inaccuracy, ? mistake, ?? blunder and → only "
                "move."
            ),
        ),
        _(
            "The coach tests a reason by taking it away: without it, the move must no longer be "
            "bad. It blames a move only if a second search agrees."
        ),
        Term(
            _("Accuracy"),
            _(
                "It sets your mistakes against those that random moves would have made in the same "
                "positions. With no mistakes it is 100%, and random play gets about 20%."
            ),
        ),
        _(
            "“Show me” plays what follows a move, with numbered marks. “Find a better move” "
            "hides the answer, and any good move counts. Your other mistakes then follow."
        ),
    ]
    learn = [
        _(
            "The course has twelve short lessons, played on the board. Your own mistakes choose "
            "the next one."
        ),
        _(
            "Puzzles come in sets of five. Near the end of a game, each is a proven win or a draw "
            "to hold. Earlier in a game, one move is much stronger than the others."
        ),
        _(
            "“Hint” gives the idea, then three cells, then the move. Puzzles get harder as you "
            "solve them, and one that you missed comes back later."
        ),
        _(
            "Mistakes from your own games become puzzles too. “Progress” shows the commonest "
            "kinds, each with “Practise”."
        ),
    ]
    analysis: list[Block] = [
        _(
            "Analysis opens from the sidebar, where you left it or on the game you are looking at. "
            "Every move you try is kept as a side line, and everything saves itself in Games."
        ),
        _(
            "The bar shows how such a position ends between strong players. Review and Analysis "
            "both show the deepest result so far. Moves that mirror each other share one line."
        ),
        coach_words.key_to_scores(),
        Term(
            _("The engine’s lines"),
            _(
                "Click one of the best lines to step through it on the board, and add it if you "
                "like it. With “Keep thinking”, the engine searches until you stop it."
            ),
        ),
        Term(
            _("Your own lines"),
            _(
                "Give any move a note or a sign. Under “More” you can add a title, promote the "
                "line you are in, or delete it from this move on; Undo brings it back. The moves "
                "of a game that was played never change."
            ),
        ),
        _("Undo and Redo go through all your edits, even after you have left the screen."),
        Term(
            _("Set up a position"),
            _(
                "Click marks onto the board, and choose who moves and where. Then analyse the "
                "position, or play from it."
            ),
        ),
    ]
    study: list[Block] = [
        Term(
            _("Explorer"),
            _(
                "In Analysis, “Games” lists the moves that were played in this position in your "
                "games, with how often X won, drew and lost. Mirror images count as one position. "
                "“Book” has the first moves, as long searches rank them."
            ),
        ),
        Term(
            _("Collections"),
            _(
                "Import files or a folder in Games, or drop them on the window. Select many "
                "games and press “Review”. Progress then shows where each of their players loses "
                "most."
            ),
        ),
        Term(
            _("Drill these lines"),
            _(
                "Enter your lines in Analysis, and choose a side. The app plays the other one. A "
                "line that you miss comes back, and comes first next time."
            ),
        ),
        Term(
            _("Arrows and rings"),
            _(
                "In Analysis, drag with the right button for an arrow, or right-click for a ring. "
                "Shift makes it red, Alt blue, and both yellow. By keyboard, press G, R, B or Y at "
                "each end. Draw it again to rub it out."
            ),
        ),
        _(
            "The wheel steps through the moves. “Share” saves the position as a picture, or the "
            "game with its notes as a PDF. The puzzles have a button for a sheet to print."
        ),
        Term(
            _("Other engine"),
            _(
                "In the options you can add a program that speaks UGI, to play against or to "
                "analyse with. Games against it are not rated."
            ),
        ),
    ]
    games: list[str | Term] = [
        _(
            "Every move is saved at once, and Play offers to continue your last game. "
            "Games lists them all. Search by name, title or note, and select several to star, "
            "export or delete them. Deleted games can be restored."
        ),
        _(
            "You can open, paste or drop a game, a position, a share link or a file of many "
            "games, in most notations. If moves could mean two things, you are asked. The Edit "
            "menu copies a game, a position or a picture of the board."
        ),
        Term(
            _("Backups"),
            _(
                "The File menu writes all your games, ratings, lessons, puzzles and options to one "
                "file, and restores it here or on a new computer. Restoring only adds: nothing "
                "that is there is overwritten."
            ),
        ),
        _(
            "If a file is damaged, or was changed elsewhere while you had it open, a copy is kept "
            "and a notice says where."
        ),
    ]
    network: list[Block] = [
        _(
            "The host’s rules and timer apply. Undo, a rematch and ending as a draw need both "
            "players to agree. The game cannot be analysed, and has no hints, until it ends."
        ),
        Term(
            _("Your friends"),
            _(
                "Once you have played, your friend is listed with your score. Challenge them "
                "there, by the rules at the top, with no new invitation. On the same network, both "
                "of you choose Challenge."
            ),
        ),
        Term(
            _("Online"),
            _(
                "Create an invitation and send it to your friend, who pastes it. It works once, "
                "within a week. Moves are encrypted, and pass through a relay that cannot read "
                "them."
            ),
        ),
        _(
            "Without a timer you can take days, and have several games going. A number on Play "
            "counts those that wait for you. A move that your friend has not got yet is also left "
            "in mailboxes, and the game says until when."
        ),
        _(
            "If the relay is down or has forgotten a move, choose Copy move and send the text by "
            "any chat. Your friend pastes it into the app to play it."
        ),
        _("Each player’s own app keeps their time. Friends are trusted in this."),
        Term(
            _("On the same network"),
            _(
                "One player hosts and reads out the join code. The other picks the game from the "
                "list, or types its address, and enters the code. The game is encrypted."
            ),
        ),
        _(
            "If the connection drops, the game waits and reconnects by itself. If an app was "
            "closed, start it again and choose Continue."
        ),
    ]
    return [
        ManualPage("coach", _("Coach"), coach),
        ManualPage("learn", _("Learn"), learn),
        ManualPage("analysis", _("Analysis"), analysis),
        ManualPage("study", _("Studying openings"), study),
        ManualPage("games", _("Games"), games),
        ManualPage("network", _("A friend elsewhere"), network),
    ]


def questions_page() -> ManualPage:
    answers = [
        Term(
            _("What if I am sent to a board that is already won?"),
            _("You get a free choice: play in any open board."),
        ),
        Term(
            _("How do drawn boards count?"),
            _(
                "For nobody. A drawn board blocks every line through it, unless you play with "
                "drawn boards cleared."
            ),
        ),
        Term(
            _("Does X have the edge?"),
            _(
                "Yes. Between strong players X wins more often than O, which is why the loser "
                "starts the rematch. Between beginners it hardly matters."
            ),
        ),
        Term(
            _("How does the hint work?"),
            _(
                "It looks at over a million positions on your own machine and picks the best move "
                "it finds. It speaks of a forced win only when it has proved one."
            ),
        ),
        Term(
            _("Is there a daily game?"),
            _("No. There is no daily game, account, advert or tracking."),
        ),
    ]
    return ManualPage("questions", _("Common questions"), answers)
