"""What can keep a message, or a friend, from arriving, and the words for it."""

from enum import Enum, auto

from uttt_qt.i18n import _
from uttt_qt.net.relay.address import short_name


class Trouble(Enum):
    OFFLINE = auto()
    PROXY = auto()
    DOWN = auto()
    CERTIFICATE = auto()
    BUSY = auto()
    DAILY_LIMIT = auto()
    REFUSED = auto()
    UNSAVED = auto()
    UNKNOWN = auto()
    EXPIRED = auto()
    USED = auto()

    def describe(self, relay: str) -> str:
        name = short_name(relay)
        return {
            Trouble.OFFLINE: _("There is no connection to {relay}. Are you online?", relay=name),
            Trouble.PROXY: _("This system’s proxy does not connect to {relay}.", relay=name),
            Trouble.DOWN: _("The relay {relay} is not answering.", relay=name),
            Trouble.CERTIFICATE: _(
                "The certificate of {relay} cannot be verified, so it is not used.", relay=name
            ),
            Trouble.BUSY: _("The relay {relay} asks for a short wait.", relay=name),
            Trouble.DAILY_LIMIT: _(
                "Your daily limit of messages at {relay} is reached.", relay=name
            ),
            Trouble.REFUSED: _("{relay} refuses this app, or is not a relay.", relay=name),
            Trouble.UNSAVED: _("The game has to be saved first."),
            Trouble.UNKNOWN: _(
                "The relay does not know this invitation, or has forgotten it. "
                "Ask your friend to open the app."
            ),
            Trouble.EXPIRED: _("This invitation has expired. A new one is needed."),
            Trouble.USED: _("This invitation has already been used. Ask for a new one."),
        }[self]
