"""A run-time hook that runs before PyInstaller's own for PySide.

That one imports Qt at once, only to tell it where its files are. The text commands need no Qt, and
the window has a quicker way to import it, so the telling waits until then.
"""

from functools import partial

from _pyi_rth_utils import qt

from uttt_qt.system.pyside import ONCE_IMPORTED

tell_qt = qt.create_embedded_qt_conf
qt.create_embedded_qt_conf = lambda *where: ONCE_IMPORTED.append(partial(tell_qt, *where))
