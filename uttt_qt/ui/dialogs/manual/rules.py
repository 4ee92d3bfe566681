"""The manual's pages on the rules and their options."""

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Penalty
from uttt_qt.rules.house_rules import DRAW_RULES
from uttt_qt.ui.dialogs.manual.pages import Block, Diagram, ManualPage, Term

_MIDDLE_GAME = (
    "xoxoxxoxo/.o......./ooo.x..../....o..../xx.....o./........./..x....../........./......... x 5"
)
LAST_MOVE = (
    "xxx.o..../.o..o..../ooo....../....o..../x...x...x/o......../........./o......../x.x.o.... x -"
)


def rule_pages() -> list[ManualPage]:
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
            LAST_MOVE,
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
        ManualPage("goal", _("The goal"), goal),
        ManualPage("boards", _("The nine boards"), boards),
        ManualPage("sent", _("Being sent"), sent),
        ManualPage("free", _("Free choice"), free),
    ]


def option_pages() -> list[ManualPage]:
    options: list[Block] = [
        _(
            "Each pair of players has its own rules and timers. Change them with the button below "
            "Play, or in the Game menu. They apply from the next game."
        ),
        *(
            Term(wording.draw_rule_name(rule), wording.draw_rule_summary(rule))
            for rule in DRAW_RULES
        ),
        Term(
            _("End as a draw"),
            " ".join(
                [
                    _("Two people at this machine can agree a draw at any time."),
                    _("A draw is offered as soon as nobody can win."),
                    wording.draw_offer_note(),
                ]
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
                "The buttons at the foot of the sidebar turn sound on and off, switch between "
                "light and dark, and open the options. There you can set the volume, turn off "
                "animations, and choose what the board shows and when the app asks first."
            ),
        ),
        Term(
            _("Online"),
            _("Here you can name a relay of your own for the invitations that you create."),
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
            _("Time for the whole game"),
            _(
                "At this machine, each side can have a time for all its moves, shown on its card. "
                "It starts after the first move, and the computer keeps to its own."
            ),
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
    return [
        ManualPage("options", _("House rules"), options),
        ManualPage("timer", _("Timer"), timer),
    ]
