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
        _("A rating never falls below {rating}.", rating=wording.rating(LOWEST_RATING)),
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
            "remembered. From a game, “New game” leads back there, so that you can change the "
            "opponent."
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
