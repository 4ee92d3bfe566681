"""What a player gets with each release, newest first."""

from uttt_qt.i18n import _
from uttt_qt.ui.dialogs.manual.pages import Page, Term

NEWS = "news"


def news_page() -> Page:
    return Page(
        NEWS,
        _("What’s new"),
        [
            Term(_("Version {version}", version="1.0.0"), _("The first release.")),
            _("Play a friend on one machine or over the network, or the computer at five levels."),
            _("Three draw rules, a turn timer with four penalties, and a scoreboard."),
            _("A hint that explains itself, and a coach that reviews your games."),
            _("Seven languages, light and dark themes, and play by keyboard or screen reader."),
        ],
    )
