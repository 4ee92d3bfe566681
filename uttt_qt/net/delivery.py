"""What has become of the player's latest message, in words."""

import time

from uttt_qt.i18n import _, format_moment
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.lan.link import HostLink, Link
from uttt_qt.net.session import OnlineSession
from uttt_qt.play.referee import Delivery, DeliveryStage


def delivery_of(online: OnlineGames, session: OnlineSession, friend: str) -> Delivery:
    assert session.protocol
    state, outbox, link = session.state, online.outbox, online.link_of(session.state)
    trouble = online.trouble_with(session.path, state)
    why = trouble.describe(state.relay) if trouble else _why_apart(link, friend, session.is_over)
    retry, until = online.retry if trouble else None, outbox.left_until(state)
    is_left = until > time.time()
    # The host's first message only lets the guest in, which is no news to the host.
    if state.is_confirmed or (is_left and state.news == 1):
        if why:
            return Delivery(DeliveryStage.IDLE, _("Not connected"), why, "", retry)
        if state.news > 1 and not session.protocol.is_to_move:
            return Delivery(DeliveryStage.RECEIVED, _("Received"), "", "", None)
        said = _("Connected to the relay") if outbox.has_read(state) else _("Connecting…")
        said = _("Connected") if link else said
        return Delivery(DeliveryStage.IDLE, said, "", "", None)
    message = state.sealed if online.is_saved(session.path) else ""
    if has_lapsed := outbox.has_lapsed(state):
        lapse = _(
            "Your move may have expired before {name} saw it. The app sends it again, and you can "
            "copy it into a chat.",
            name=friend,
        )
        why = f"{lapse} {why}".strip()
    if is_left:
        said = _("Left for {name} until {time}", name=friend, time=format_moment(until))
        return Delivery(DeliveryStage.LEFT, said, why, message, retry)
    if outbox.carriers.kept_until(state) == 0:
        why = _("This relay keeps nothing, so a move arrives only while you are both there.")
    said = _("May have expired") if has_lapsed else _("Not sent yet") if why else _("Sending…")
    return Delivery(DeliveryStage.WAITING, said, why, message, retry)


def _why_apart(link: Link | None, friend: str, is_over: bool) -> str:
    if not link or link.connection or not link.is_seeking:
        return ""
    said = [_("The game goes on when {name} has it open too.", name=friend)]
    if is_over:
        said = [_("For another game, {name} has to choose Challenge too.", name=friend)]
    if isinstance(link, HostLink) and link.listener:
        said.append(_("Port {port} is open for them meanwhile.", port=str(link.listener.port)))
    return " ".join([*said, link.problem()] if link.problem else said)
