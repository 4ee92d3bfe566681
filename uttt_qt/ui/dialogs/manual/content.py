"""The manual's order, and its pages on playing. Each paragraph is a message in the catalogs."""

from PySide6.QtGui import QKeySequence

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _
from uttt_qt.players.glicko import LOWEST_RATING
from uttt_qt.rules import Move
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.manual.changelog import news_page
from uttt_qt.ui.dialogs.manual.features import pages_beyond_a_game, questions_page
from uttt_qt.ui.dialogs.manual.pages import Block, Diagram, ManualPage, Term
from uttt_qt.ui.dialogs.manual.rules import LAST_MOVE, option_pages, rule_pages
from uttt_qt.ui.dialogs.manual.strategy import strategy_page


def manual_pages(actions: Actions) -> list[ManualPage]:
    return [
        *rule_pages(),
        *option_pages(),
        *_playing(actions),
        *pages_beyond_a_game(),
        questions_page(),
        news_page(),
    ]


def _playing(actions: Actions) -> list[ManualPage]:
    opponents: list[Block] = [
        _(
            "The computer plays offline, and varies its play from game to game. Undo takes you "
            "back to your last decision."
        ),
        _(
            "“Match me” picks the level for an even game before each game, from your rating. "
            "Click a number to choose one yourself. A tick marks each level that you have beaten."
        ),
        *(Term(wording.level_label(level), wording.level_summary(level)) for level in Level),
    ]
    rating = [
        _(
            "Each player has a rating, on the same scale as the levels. Games against the computer "
            "and between two people here both count. A lead of 200 points means about three wins "
            "in four games. For the first five games it is provisional."
        ),
        _("The scale is this app’s own, and cannot be compared with other ratings."),
        _("A rating never falls below {rating}.", rating=wording.rating(LOWEST_RATING)),
        _(
            "After a hint, an undo or analysis, a game cannot raise your rating, but can lower it. "
            "Imported games, and those with a friend elsewhere, count only in your statistics."
        ),
        _(
            "If you leave a game after five moves each and start another, it counts as lost until "
            "it is finished: between two people, for whoever has won fewer boards. Undoing or "
            "deleting a finished game does not change your rating."
        ),
        _(
            "“Progress” shows everyone’s rating, and for each player the results by level and the "
            "accuracy, from a review that is made quietly after each game."
        ),
    ]
    players: list[Block] = [
        _(
            "Pick who plays under Play. “Edit players” renames a player, changes their "
            "colour, hides them, or merges two who are the same person. None of this loses a game."
        ),
        Term(
            _("Even it out"),
            _(
                "The weaker player has X, with marks already placed to suit the gap in rating. "
                "The slider gives more or fewer. The rating allows for the head start."
            ),
        ),
        Term(
            _("Tournament"),
            _(
                "From 3 to 12 people and computer levels play all against all, or a knockout. It "
                "waits for you if you quit, and somebody can leave halfway."
            ),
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
            LAST_MOVE,
            ring=Move(8, 1),
            coordinates=True,
        ),
    ]
    listed = (
        actions.hint,
        actions.pause,
        actions.undo,
        actions.redo,
        actions.previous_move,
        actions.next_move,
        actions.new_game,
        actions.rematch,
        actions.home,
        actions.review,
        actions.analyse,
        actions.learn,
        actions.puzzles,
        actions.library,
        actions.progress,
        actions.manual,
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
        ManualPage("players", _("Players"), players),
        ManualPage("opponents", _("The opponents"), opponents),
        ManualPage("rating", _("Rating"), rating),
        ManualPage("hint", _("Hint"), hint),
        ManualPage("keys", _("Keys"), keys),
        strategy_page(),
    ]
