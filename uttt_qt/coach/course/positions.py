"""Where the lessons' steps begin. X is to move in all of them."""

EMPTY = (
    "........./........./........./........./........./........./........./........./......... x -"
)
SEND = (
    "....x..../........./........./........./..o....../........./........./........./......... x 3"
)
WIN_BOARD = (
    "....o..../....o..../........./........./xx......./........./........./........./......... x 5"
)
WIN_GAME = (
    "xxx.o..../.o..o..../ooo....../....o..../x...x...x/o......../........./o......../x.x.o.... x 9"
)
EARN = (
    "xoxo.xoxo/....o..../....o..../.o......./xxx....../........./........./........./......... x 6"
)
LOOK = (
    "........./.x......o/.o.o...../......xxx/..x...x../....oxo../..xoo.xo./.....o..x/...o.xo.. x 7"
)
LOOK_2 = (
    ".....x.x./..o....../.....x..x/.x.....x./o...oxx../..o..oo.x/....x...o/....o...o/o..ox.... x 9"
)
FREE = (
    "..o.o.o../.......ox/....o.xxx/x.x...oo./x.ooxo..x/x...x..../...xx..o./...x.o..x/xoo.o...o x 8"
)
FREE_2 = (
    ".x.x...ox/o...x..o./.x.xx.ox./..o.o.o../x.o..ox.o/.....xo../oooxo.x.x/..x.x.x../o.o....ox x 1"
)
COUNT = (
    ".....oo.o/..o....xo/x.o.oo..x/xxx....../xoxox..../..x.x..xx/.x...ox../....oo.../..o.o.o.x x 3"
)
COUNT_2 = (
    "xxx....o./o..o..o../..oxx.ox./o.x.x.x../ooo...x../.x......o/.oo..x.x./.x.oxo.o./......oxx x 7"
)
COUNT_3 = (
    ".o..o..o./..o.oox../x..x..xo./....xo.oo/..o.x...o/.xxx....o/.x.o.o.o./xx.x..x../x.o..x..x x 5"
)
TWO_BOARDS = (
    "........o/.x..x...o/....x...x/....o..../..o..o..o/..o....x./........./........o/xo.xxx... x -"
)
STOP = (
    "o.x.o...o/xxo....x./.ox.o..o./....o..../x.x....xx/o......o./.....x.../xo.xo..../..o..x... x -"
)
THREAT = (
    "......o../........./......x../........./x......../........./......ox./..o....../......... x 7"
)
BLOCK = (
    "oo......./x......../........./........./........./........./x......../........./......... x 1"
)
FORK = (
    "o.x.....x/...o...../....o..../x..ox..../ox.x...../........./........./........./....o.... x 5"
)
GIVE = (
    "xo.xooo.o/xxx...oxo/xoxxox.oo/.oo.ox.o./o.o..xoxx/xx.oo.oxo/..oxxx.../o..xxoxo./xox.x.x.. x 5"
)
GIVE_2 = (
    "ooxoxxx../ox.xx.ox./x.ox..oxo/xooxxx..o/ooo....../...ooo.xx/.o.xx.oxo/o..o.o.oo/xxx..x.xo x 8"
)
SQUEEZE = (
    "x..xoox../.xo..o..o/..x.x.x.o/o..o..xo./ox..o.oxo/xxx..oo../oo.xxxoo./..oox.oxx/..ox.xxox x 4"
)
SQUEEZE_2 = (
    "xox.o.o.x/ox.oxx.x./oo....xxx/...ox..xx/x..xx.ooo/ooo..x.../.oxo.xxx./xx.oo.ooo/..o.o.ox. x 4"
)
POISON = (
    "..xo.x.xx/oo.xox..o/..oxo..ox/.xoxxoo.x/xx...x..o/ox.o.oox./.xx..x..x/o..o..ox./ooxoo.o.x x 5"
)
POISON_2 = (
    "xxo...x.o/oo.xox.o./..xooo.../oo.xox.xo/xxx....../.x.o.o.xo/.x.x.ox.o/...x..ooo/..xo.x.xx x 6"
)
DRAW = (
    ".oo.x.xx./ooo.xoo.x/ox.x..xox/.o....o../x.....ooo/.xo.xxox./.xx.ox.ox/oxoxxo.xx/.xx..oooo x 3"
)
DRAW_2 = (
    "x.o..o..o/..ooo.o../x..ox.oo./xxxox.o.o/..x.oooo./x..x..xo./xxxx.o.oo/ox.xx.xx./...oxxx.. x 5"
)
