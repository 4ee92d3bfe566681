"""The manual's text. Each paragraph is a message in the catalogs."""

from PySide6.QtGui import QKeySequence

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _
from uttt_qt.rules import Move, Penalty
from uttt_qt.rules.options import DRAW_RULES
from uttt_qt.ui.dialogs.manual.changelog import news_page
from uttt_qt.ui.dialogs.manual.pages import Block, Diagram, Page, Term
from uttt_qt.ui.dialogs.manual.strategy import strategy_page
from uttt_qt.ui.shell.actions import Actions

_MIDDLE_GAME = (
    "xoxoxxoxo/.o......./ooo.x..../....o..../xx.....o./........./..x....../........./......... x 5"
)
_LAST_MOVE = (
    "xxx.o..../.o..o..../ooo....../....o..../x...x...x/o......../........./o......../x.x.o.... x -"
)


def manual_pages(actions: Actions) -> list[Page]:
    return [
        *_rules(),
        *_options(),
        *_playing(actions),
        *_beyond_a_game(),
        _questions(),
        news_page(),
    ]


def _rules() -> list[Page]:
    goal: list[Block] = [
        _(
            "Ultimate Tic-Tac-Toe is nine games of tic-tac-toe that together make a tenth. Win "
            "small boards to claim them. Three of your boards in a row, across, down or "
            "diagonally, win the game."
        ),
        Diagram(
            "goal",
            _("X has won three boards on a diagonal, and with them the game."),
            "9-2",
            _LAST_MOVE,
        ),
        _(
            "X always moves first, and may play anywhere. If all nine boards close and nobody has "
            "a line, the game is a draw."
        ),
    ]
    boards: list[Block] = [
        _(
            "Three of your marks in a row win a small board. A board that fills up without a line "
            "is drawn. Won and drawn boards are closed: nobody plays in them again."
        ),
        Diagram(
            "boards",
            _("X has won the centre board and O the top-right one. The top-left board is drawn."),
            "5-3",
            _MIDDLE_GAME,
            coordinates=True,
        ),
        _(
            "Boards and cells are numbered 1 to 9 from the top left, row by row. The move {move} "
            "is board 5, cell 3.",
            move="5-3",
        ),
    ]
    sent: list[Block] = [
        _(
            "The cell you pick decides where your opponent plays next: in the small board that "
            "lies in the same place. Point at a cell, and an arrow shows where it sends."
        ),
        Diagram(
            "sent",
            _("X played a top-right cell, so O must play in the top-right board."),
            "5-3",
            shows_send=True,
        ),
    ]
    free: list[Block] = [
        _(
            "If you are sent to a closed board, you may play in any open board instead. This also "
            "holds when the move that sent you has just closed that board."
        ),
        Diagram(
            "free",
            _("O was sent to a closed board, and may play in any dashed one."),
            "5-3",
            _MIDDLE_GAME,
        ),
    ]
    return [
        Page("goal", _("The goal"), goal),
        Page("boards", _("The nine boards"), boards),
        Page("sent", _("Being sent"), sent),
        Page("free", _("Free choice"), free),
    ]


def _options() -> list[Page]:
    options: list[Block] = [
        _("Changes to the rules and the timer apply from the next game."),
        *(
            Term(wording.draw_rule_name(rule), wording.draw_rule_summary(rule))
            for rule in DRAW_RULES
        ),
        Term(
            _("End as a draw"),
            " ".join(
                [_("A draw is offered as soon as nobody can win."), wording.draw_offer_note()]
            ),
        ),
        Term(
            _("Who starts"),
            _(
                "Whoever starts plays X. In a rematch the loser starts; after a draw the players "
                "swap."
            ),
        ),
        Term(
            _("Sound and display"),
            _(
                "The buttons at the foot of the rail turn sound on and off, switch between light "
                "and dark, and open the options. There you can set the volume and turn off motion."
            ),
        ),
    ]
    timer: list[Block] = [
        _(
            "With a timer, a bar above the board counts down each turn but the first of the game. "
            "When it runs out, the penalty you chose applies."
        ),
        *(
            Term(wording.penalty_name(penalty), wording.penalty_summary(penalty))
            for penalty in Penalty
        ),
        Term(
            _("Pause"),
            _(
                "A timed game pauses, with the board covered, when you press Pause, open a dialog "
                "or minimise the window, after the machine has slept, and when a player lets two "
                "turns in a row run out."
            ),
        ),
    ]
    return [Page("options", _("Options"), options), Page("timer", _("Timer"), timer)]


def _playing(actions: Actions) -> list[Page]:
    opponents: list[Block] = [
        _(
            "The computer plays offline, and varies its play from game to game. Undo takes you "
            "back to your last decision."
        ),
        _(
            "“Match me” picks the level for an even game before each game, from your rating. "
            "Moving the slider chooses one yourself."
        ),
        *(Term(wording.level_name(level), wording.level_summary(level)) for level in Level),
    ]
    rating = [
        _(
            "Each player has a rating against the computer. It rises with a win and falls with a "
            "loss, by more in the first games. A lead of 200 points means about three wins in four "
            "games."
        ),
        _("The scale is this app’s own, and cannot be compared with other ratings."),
        _(
            "A game with a hint, an undo, analysis or a set-up position is marked as helped, and "
            "is not rated. Undoing or deleting a finished game does not change your rating."
        ),
        _(
            "“Progress” shows your rating over time, your results by level, and your accuracy, "
            "from a review that is made quietly after each game against the computer."
        ),
    ]
    players: list[Block] = [
        _(
            "Pick who plays on the start screen, or choose “New player…” to add a name. Names are "
            "remembered. “New game” leads back there, so that you can change the opponent."
        ),
        Term(
            _("Scoreboard"),
            _(
                "Each pair of players has its own score, and so has each player against each "
                "level. Wins, draws and shots add up until you reset the score in the Game menu."
            ),
        ),
        Term(
            _("Undo"),
            _(
                "Undone moves are kept with the game. A finished game never changes: if you go "
                "back and play another move, that starts a new game, which is not scored."
            ),
        ),
    ]
    hint: list[Block] = [
        _(
            "The hint searches deeply, whatever level you play. It rings one cell, says what sets "
            "it apart, and tells you if the game is already won or lost. It does not stop the "
            "timer."
        ),
        Diagram(
            "hint",
            _("{move} wins the game.", move="9-2"),
            "",
            _LAST_MOVE,
            ring=Move(8, 1),
            coordinates=True,
        ),
    ]
    listed = (
        actions.hint,
        actions.undo,
        actions.redo,
        actions.previous_move,
        actions.next_move,
        actions.new_game,
        actions.review,
    )
    native = QKeySequence.SequenceFormat.NativeText
    keys = [
        _(
            "The arrow keys move a cursor over the board, and Enter or Space plays. Tab moves "
            "between the board and the buttons. Outside a game, Escape goes back."
        ),
        _(
            "The digits 1 to 9 play that cell of the required board. On a free choice the first "
            "digit picks the board, and Escape takes it back. The top row of digits counts in "
            "reading order; the numeric keypad counts by where its keys lie."
        ),
        *(
            _("{command}: {keys}", command=action.text(), keys=action.shortcut().toString(native))
            for action in listed
        ),
    ]
    return [
        Page("players", _("Players"), players),
        Page("opponents", _("The opponents"), opponents),
        Page("rating", _("Rating"), rating),
        Page("hint", _("Hint"), hint),
        Page("keys", _("Keys"), keys),
        strategy_page(),
    ]


def _beyond_a_game() -> list[Page]:
    coach: list[Block] = [
        Term(
            _("Review"),
            _(
                "Review grades every move by the winning chance it gave away, and finds the "
                "turning point. Click the graph or a move to see it; a ring shows the better cell. "
                "The signs are ★ best, ✓ good, ?! inaccuracy, ? mistake, ?? blunder and → only "
                "move."
            ),
        ),
        _(
            "The coach gives a reason only if best play bears it out and it is not true of the "
            "better move. Moves in a game that is already lost do not count towards your accuracy."
        ),
        _(
            "“Show me” plays what follows a move on the board, with numbered marks. A question "
            "mark stands on the move that was played, and a green ring on the better one."
        ),
        _(
            "“Try again” hides the answer. A wrong move is answered with the line that punishes "
            "it, and any good move counts."
        ),
    ]
    puzzles = [
        _(
            "Each puzzle is a proven win or a draw to hold, with one right move at each step. At "
            "the last step, any win counts."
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
            "Analysis opens from the rail, where you left it or on the game you are looking at. "
            "Every move you try is kept as a side line, and everything saves itself in My games."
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
                "Give the whole a title, and any move a note or a sign. The buttons below promote "
                "the line you are in, or delete it from this move on; Undo brings it back. The "
                "moves of a game that was played never change."
            ),
        ),
        Term(
            _("Set up a position"),
            _(
                "Click marks onto the board, and choose who moves and where. Then analyse the "
                "position, or play from it."
            ),
        ),
    ]
    games = [
        _(
            "Every move is saved at once, and the start screen offers to continue your last game. "
            "My games lists them all. Search by name, title or note, and select several to star, "
            "export or delete them. Deleted games can be restored."
        ),
        _(
            "You can open, paste or drop a game, a position, a share link or a file of many "
            "games, in most notations. If moves could mean two things, you are asked. The Edit "
            "menu copies a game, a position or a picture of the board."
        ),
    ]
    network: list[Block] = [
        Term(
            _("Online"),
            _(
                "Create an invitation and send it to your friend, who pastes it. It works once, "
                "within a week. Moves are encrypted, and pass through a relay that cannot read "
                "them."
            ),
        ),
        _(
            "Without a timer you can take days, and have several games going. The start screen "
            "shows where it is your move. The relay keeps a move for some hours, and your app "
            "sends it again when you open it."
        ),
        _(
            "If the relay is down or has forgotten a move, choose Copy move and send the text by "
            "any chat. Your friend pastes it into the app to play it."
        ),
        _("Online, each player’s own app keeps their time. Friends are trusted in this."),
        Term(
            _("On the same network"),
            _(
                "One player hosts and reads out the join code. The other picks the game from the "
                "list, or types its address, and enters the code. Traffic is not encrypted."
            ),
        ),
        _(
            "If the connection drops, the game waits and reconnects by itself. If an app was "
            "closed, start it again and choose Continue."
        ),
        _(
            "The host’s rules and timer apply. Undo, a rematch and ending as a draw need both "
            "players to agree. Hints and analysis are off until the game ends."
        ),
    ]
    return [
        Page("coach", _("Coach"), coach),
        Page("puzzles", _("Puzzles"), puzzles),
        Page("analysis", _("Analysis"), analysis),
        Page("games", _("My games"), games),
        Page("network", _("Network"), network),
    ]


def _questions() -> Page:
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
    return Page("questions", _("Common questions"), answers)
