"""The twelve lessons, in four chapters, and which of them a player should take next."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from uttt_qt.coach.course import goals, positions
from uttt_qt.coach.course.goals import MoveTest
from uttt_qt.coach.reasons import Why, kind_of
from uttt_qt.i18n import Words, _
from uttt_qt.rules.position import takes_board


@dataclass(frozen=True)
class LessonStep:
    """`start` is None to go on from the step before. A `goal` in notation is the one right line.

    `shows_threats` lights the opponent's two in a row, which a later step leaves to be found.
    """

    start: str | None
    goal: MoveTest | str
    task: Words
    success: Words
    has_reply: bool = False
    shows_threats: bool = False
    is_about_sending: bool = True


@dataclass(frozen=True)
class Lesson:
    """A player's record keeps the `key`. It `teaches` these kinds of mistake, and these merits."""

    key: str
    title: Words
    steps: tuple[LessonStep, ...]
    teaches: tuple[Why, ...] = ()


def _again(first: LessonStep, *others: tuple[str, MoveTest | str]) -> tuple[LessonStep, ...]:
    """A step, and the same task in more positions."""
    return (first, *(LessonStep(start, goal, first.task, first.success) for start, goal in others))


_SENDING = (
    LessonStep(
        positions.EMPTY,
        goals.anything,
        lambda: _("You are X. Play any cell, and watch which board gets outlined."),
        lambda: _(
            "The cell you picked sent O to the board in the same place. O’s cell now sends you."
        ),
        has_reply=True,
    ),
    LessonStep(
        None,
        goals.anything,
        lambda: _("You must play in the outlined board. Pick any empty cell there."),
        lambda: _("That is the main rule: each move decides where the next one is played."),
    ),
    LessonStep(
        positions.SEND,
        goals.sends_to_the_centre,
        lambda: _("Here is a new game. Send O to the centre board."),
        lambda: _("A centre cell always sends to the centre board."),
    ),
)
_WINNING = (
    LessonStep(
        positions.WIN_BOARD,
        takes_board,
        lambda: _("Three in a row wins a small board. Complete your line in the centre board."),
        lambda: _("The board is yours. It is closed now, and nobody plays in it again."),
        is_about_sending=False,
    ),
    LessonStep(
        positions.WIN_GAME,
        goals.wins_the_game,
        lambda: _("Three boards in a row win the game. You have two. Finish it!"),
        lambda: _("Three boards in a row: you have won!"),
        is_about_sending=False,
    ),
)
_FREE_CHOICE = (
    LessonStep(
        positions.EARN,
        goals.earns_a_free_choice,
        lambda: _(
            "A won or full board is closed. Whoever is sent there may play anywhere. Send O top "
            "left."
        ),
        lambda: _(
            "O’s last cell there points to a closed board. A full board, with =, counts for nobody."
        ),
        has_reply=True,
    ),
    LessonStep(
        None,
        goals.anything,
        lambda: _("You were sent to a closed board, so you may play in any dashed one."),
        lambda: _("That is all there is to the rules. You are ready to play!"),
    ),
)
_LOOKING = _again(
    LessonStep(
        positions.LOOK,
        goals.gives_no_board,
        lambda: _("O has two in a row in some boards. Do not send O there."),
        lambda: _("O cannot win that board yet. Before every move, look where it sends."),
        shows_threats=True,
    ),
    (positions.LOOK_2, goals.gives_no_board),
)
_NO_GIFT = _again(
    LessonStep(
        positions.FREE,
        goals.is_safe,
        lambda: _("Some cells here point to closed boards. Find one that does not."),
        lambda: _("O must play where you say. With a free choice, O would pick the best board."),
    ),
    (positions.FREE_2, goals.is_safe),
)
_COUNTING = _again(
    LessonStep(
        positions.COUNT,
        goals.is_safe,
        lambda: _("A safe cell gives O neither a board nor a free choice. Only one here is safe."),
        lambda: _(
            "That was the safe one. Count them: whoever runs out first must give something away."
        ),
        shows_threats=True,
    ),
    (positions.COUNT_2, goals.is_safe),
    (positions.COUNT_3, goals.is_safe),
)
_BOARDS = (
    LessonStep(
        positions.TWO_BOARDS,
        goals.makes_two_boards,
        lambda: _("You can win more than one board. Take the one that makes two boards in a row."),
        lambda: _("One more board would win the game. Go for boards that lie in a row."),
        is_about_sending=False,
    ),
    LessonStep(
        positions.STOP,
        goals.stops_three_boards,
        lambda: _("O has two boards in a row. Win the board that O needs."),
        lambda: _("O can never finish that line now."),
        is_about_sending=False,
    ),
)
_THREATS = (
    LessonStep(
        positions.THREAT,
        goals.makes_a_threat,
        lambda: _("Two in a row with the third cell empty is a threat. Make one."),
        lambda: _("Now O cannot send you here without losing the board."),
        is_about_sending=False,
    ),
    LessonStep(
        positions.BLOCK,
        goals.blocks,
        lambda: _("O has a threat in this board. Block it."),
        lambda: _("Now you can safely send O here again."),
        is_about_sending=False,
    ),
    LessonStep(
        positions.FORK,
        goals.makes_two_threats,
        lambda: _("Find the cell that makes two threats at once."),
        lambda: _("O can block only one of them."),
        is_about_sending=False,
    ),
)
_GIVING = _again(
    LessonStep(
        positions.GIVE,
        "5-5 5-2 8-3",
        lambda: _("Let O win a board that does not matter, and then win the game."),
        lambda: _("O got a board, but had to let you into the one that mattered."),
    ),
    (positions.GIVE_2, "8-3 3-5 7-6"),
)
_SQUEEZING = _again(
    LessonStep(
        positions.SQUEEZE,
        "4-9 9-1 9-5",
        lambda: _("Send O to a board where every cell lets you win. Then win."),
        lambda: _("O had no safe cell left. Many games end like this."),
    ),
    (positions.SQUEEZE_2, "4-7 7-1 1-6"),
)
_POISON = _again(
    LessonStep(
        positions.POISON,
        "5-4 4-1 4-8",
        lambda: _(
            "You could win this board, but look where that sends O. Win the game another way."
        ),
        lambda: _("That board was poisoned. Look where a cell sends, even when it wins a board."),
    ),
    (positions.POISON_2, "6-7 7-3 1-4"),
)
_DRAWING = _again(
    LessonStep(
        positions.DRAW,
        "3-3",
        lambda: _("O is one board from winning. Find the only move that keeps O away from it."),
        lambda: _("That holds the draw. When you cannot win, keep O from the last board."),
    ),
    (positions.DRAW_2, "5-9"),
)

LESSONS = (
    Lesson("sending", lambda: _("Where you send"), _SENDING),
    Lesson(
        "winning",
        lambda: _("Winning boards"),
        _WINNING,
        (Why.MISSED_BOARD, Why.MISSED_WIN, Why.WINS_BOARD, Why.WINS_GAME),
    ),
    Lesson("free-choice", lambda: _("Free choice"), _FREE_CHOICE),
    Lesson(
        "looking",
        lambda: _("Look where you send"),
        _LOOKING,
        (Why.ALLOWED_WIN, Why.GAVE_BOARD, Why.ALLOWED_THREAT, Why.SENDS_SAFELY),
    ),
    Lesson("no-gift", lambda: _("Give no free choice"), _NO_GIFT, (Why.GAVE_FREE_CHOICE,)),
    Lesson(
        "counting",
        lambda: _("Counting safe cells"),
        _COUNTING,
        (Why.NO_SAFE_CELL, Why.ONLY_SAFE_CELL),
    ),
    Lesson(
        "boards",
        lambda: _("Boards that matter"),
        _BOARDS,
        (
            *(Why.SENT_TO_KEY_BOARD, Why.SENT_BESIDE_BOARD, Why.POOR_SENDING),
            *(Why.MINOR_BOARD, Why.DEAD_BOARD, Why.WORSE_CHANCES),
        ),
    ),
    Lesson(
        "threats",
        lambda: _("Threats"),
        _THREATS,
        (
            *(Why.MISSED_THREAT, Why.MISSED_BLOCK, Why.WEAK_CELL, Why.ALLOWED_BLOCK),
            *(Why.MAKES_THREAT, Why.DOUBLE_THREAT, Why.BLOCKS_LINE),
        ),
    ),
    Lesson(
        "giving", lambda: _("Boards to give away"), _GIVING, (Why.MISSED_SACRIFICE, Why.SACRIFICE)
    ),
    Lesson(
        "squeezing",
        lambda: _("No safe cell left"),
        _SQUEEZING,
        (Why.MISSED_FORCED_WIN, Why.MISSED_SQUEEZE, Why.LEAVES_NO_SAFE_CELL, Why.EVERY_REPLY_LOSES),
    ),
    Lesson("poison", lambda: _("The poisoned board"), _POISON, (Why.POISONED_BOARD,)),
    Lesson(
        "drawing",
        lambda: _("Holding a draw"),
        _DRAWING,
        (Why.LOST_GAME, Why.ALLOWED_FORCED_WIN, Why.STOPS_WIN),
    ),
)
RULES = LESSONS[:3]
CHAPTERS: tuple[tuple[Words, tuple[Lesson, ...]], ...] = (
    (lambda: _("The rules"), RULES),
    (lambda: _("Staying safe"), LESSONS[3:6]),
    (lambda: _("Gaining ground"), LESSONS[6:9]),
    (lambda: _("Finishing"), LESSONS[9:]),
)


def lesson_for(why: Why) -> Lesson | None:
    fitting = (each for code in (why, kind_of(why)) for each in LESSONS if code in each.teaches)
    return next(fitting, None)


def next_lesson(done: Collection[str], mistakes: Iterable[Why]) -> tuple[Lesson, bool]:
    """And whether the `mistakes`, commonest first, chose it. With all done, they still choose."""
    wanted = [lesson for why in mistakes if (lesson := lesson_for(why))]
    # Whoever has played without any lesson on the rules knows them. Whoever has begun finishes.
    knows_rules = wanted and not any(each.key in done for each in RULES)
    order = (*wanted, *LESSONS[len(RULES) :], *RULES)
    order = order if knows_rules else (*RULES, *order)
    lesson = next((each for each in order if each.key not in done), (*wanted, *LESSONS)[0])
    return lesson, lesson in wanted
