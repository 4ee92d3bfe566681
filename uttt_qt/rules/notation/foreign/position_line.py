"""A position in any of its notations, by itself or in UGI's `position` command."""

import re

from uttt_qt.rules.notation.form import LineForm, NewStart
from uttt_qt.rules.notation.scanner import Tag
from uttt_qt.rules.notation.tokens import Located

# The last choice is a line that sets out to be one, so that what is wrong with it is named.
_POSITION = r"""(?<![\w./]) (?:position\ (?:fen\ )?)? (
    (?:[xo.]{1,9}/){8} [xo.]{1,9} \ [xo] \ [1-9-] (?![\w-]) | [0-9]{93} (?![0-9])
    | [xo]; [xo#@.]{9}; [xo./]+ | startpos | ^ (?:[0-9]{20} | [xo];[xo#@.]{3} | [xo.]+/[xo.]+/) .*
) (?:\ moves\b)?"""
FORM = LineForm(
    re.compile(_POSITION, re.IGNORECASE | re.VERBOSE),
    lambda found, line: [NewStart(), Tag("Position", Located(line, found[1]))],
)
