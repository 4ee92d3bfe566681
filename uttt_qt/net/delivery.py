"""What has become of the player's latest message, in words."""

from uttt_qt.i18n import _
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.lan.link import HostLink, Link
from uttt_qt.net.session import OnlineSession
from uttt_qt.play.referee import Delivery, DeliveryStage


def delivery_of(online: OnlineGames, session: OnlineSession, friend: str) -> Delivery:
    state, link = session.state, online.link_of(session.state)
    trouble = online.trouble_with(session.path, state)
    why = trouble.describe(state.relay) if trouble else _why_apart(link, friend) if link else ""
    retry = online.retry if trouble else None
    is_sent = online.is_sent(state)
    # The host's first message only lets the guest in, which is no news to the host.
    if state.is_confirmed or (is_sent and state.news == 1):
        said = _("Not connected") if why else _("Playing online")
        is_known = why or link or online.has_read(state)
        return Delivery(DeliveryStage.IDLE, said if is_known else _("Connecting…"), why, "", retry)
    if is_sent:
        said = _("Not connected") if trouble else _("Sent")
        return Delivery(DeliveryStage.SENT, said, why, state.sealed, retry)
    message = state.sealed if online.is_saved(session.path) else ""
    if trouble and trouble.is_refusal:
        return Delivery(DeliveryStage.REFUSED, _("Refused"), why, message, retry)
    said = _("Waiting to be sent") if why else _("Sending…")
    return Delivery(DeliveryStage.WAITING, said, why, message, retry)


def _why_apart(link: Link, friend: str) -> str:
    if link.connection or not link.is_seeking:
        return ""
    said = [_("The game goes on when {name} has it open too.", name=friend)]
    if isinstance(link, HostLink) and link.listener:
        said.append(_("Port {port} is open for them meanwhile.", port=str(link.listener.port)))
    return " ".join([*said, link.problem()] if link.problem else said)
