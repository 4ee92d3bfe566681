"""Other people's ways to write a game: one file for each form, and its name in a list here."""

from uttt_qt.rules.notation.foreign import (
    cell_numbers,
    compass,
    digit_pairs,
    header,
    hyphen,
    letters,
    openspiel_actions,
    position_line,
    share_link,
    two_digits,
    ugn,
    upgn,
)

LINE_FORMS = (header.FORM, share_link.FORM, position_line.FORM, openspiel_actions.FORM)
# The first of these that gives a legal game is taken, and the rest are not tried.
CERTAIN_FORMS = (hyphen.FORM, compass.FORM, letters.FORM, digit_pairs.FORM)
# If these give several legal games, the reader asks which is meant.
OTHER_FORMS = (two_digits.FORM, cell_numbers.FORM, upgn.FORM, ugn.FORM)
