"""`Rules: most-boards` and the like, as people type a tag."""

import re

from uttt_qt.rules.notation.form import LineForm
from uttt_qt.rules.notation.scanner import Tag
from uttt_qt.rules.notation.tokens import Located

_HEADER = r"^(rules|variant|fen|position(?=.*/)|result(?=: ?[01*][-/012]*$)) ?: ?(.+)"
FORM = LineForm(
    re.compile(_HEADER, re.IGNORECASE), lambda found, line: [Tag(found[1], Located(line, found[2]))]
)
