"""One person's battles and deadlines, as an iCalendar file."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone

from accounts.models import User
from campaigns.models import BattleDate, CalendarFeed
from campaigns.rules.calendar import Durations
from campaigns.rules.moves import Phase
from campaigns.selectors.access import campaigns_of
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.situation import Situation, read
from web.links import shareable

BATTLE_LENGTH = timedelta(hours=3)


@dataclass(frozen=True)
class Appointment:
    # What it is, never when: a calendar then moves the event instead of adding another.
    key: str
    title: str
    at: datetime
    path: str
    length: timedelta | None = None
    confirmed: bool = True


def feed_address(request: HttpRequest, account: User) -> str | None:
    feed = CalendarFeed.objects.filter(account=account).first()
    return shareable(request, reverse("calendar_feed", args=[feed.token])) if feed else None


def calendar_of(account: User, site: str) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Salient//Calendar//EN")
    calendar.add("x-wr-calname", "Salient")
    calendar.add("x-published-ttl", "PT1H")
    for campaign in campaigns_of(account):
        situation = read(campaign)
        seat = next((n for n, p in situation.players.items() if p.account_id == account.pk), None)
        changed = campaign.journal.values_list("at", flat=True).first() or campaign.created_at
        for appointment in (*_battles(situation, seat), *_deadlines(situation, seat)):
            calendar.add_component(_event(situation, appointment, changed, site))
    if not calendar.subcomponents:
        # RFC 5545 wants at least one component, and this one shows as nothing.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return calendar.to_ical()


def _event(situation: Situation, appointment: Appointment, changed: datetime, site: str) -> Event:
    campaign, event, link = situation.campaign, Event(), site + appointment.path
    name = f"{campaign.pk}/{campaign.created_at.timestamp()}/{appointment.key}"
    event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, name)))
    event.add("dtstamp", changed)
    event.add("sequence", campaign.version)
    # In UTC, as an hour that the clocks repeat cannot be written in local time.
    event.add("dtstart", appointment.at.astimezone(UTC))
    if appointment.length:
        event.add("duration", appointment.length)
    event.add("summary", f"{appointment.title} · {campaign.name}")
    event.add("description", f"{situation.names.moment(appointment.at)}\n{link}")
    event.add("url", link)
    event.add("status", "CONFIRMED" if appointment.confirmed else "TENTATIVE")
    return event


def _battles(situation: Situation, seat: int | None) -> Iterator[Appointment]:
    if seat is None:
        return
    campaign, names = situation.campaign, situation.names
    dates = BattleDate.objects.select_related("challenge").filter(
        Q(challenge__attacker=seat) | Q(challenge__defender=seat),
        challenge__campaign=campaign,
        challenge__superseded=False,
    )
    for date in dates.order_by("challenge__number"):
        battle = date.challenge
        key, path = (
            f"battle/{battle.number}",
            reverse("battle", args=[campaign.slug, battle.number]),
        )
        against = {"name": names.player(battle.attacker + battle.defender - seat)}
        if date.agreed and battle.manner in (None, "played"):
            title = _("Battle against %(name)s") % against
            yield Appointment(key, title, date.agreed, path, BATTLE_LENGTH)
        elif date.proposed and battle.status == "open":
            title = _("Proposed: battle against %(name)s") % against
            yield Appointment(key, title, date.proposed, path, BATTLE_LENGTH, confirmed=False)


def _deadlines(situation: Situation, seat: int | None) -> Iterator[Appointment]:
    campaign, path = situation.campaign, situation.campaign.get_absolute_url()
    if campaign.paused_at or campaign.phase == Phase.FINISHED:
        return
    closings: dict[tuple[int, str], datetime] = {}
    # Until a phase is running, durations have nothing to count from.
    if campaign.deadline or not isinstance(situation.setup.schedule, Durations):
        for dates in dates_ahead(situation):
            if not campaign.is_open_play:
                closings[dates.turn, Phase.CONQUEST] = dates.conquest
            closings[dates.turn, Phase.COMBAT] = dates.combat
    if campaign.deadline:
        closings[campaign.turn, campaign.phase] = campaign.deadline
    titles: dict[str, str] = {
        Phase.DEPLOYMENT: _("Deployment closes"),
        Phase.CONQUEST: _("Turn %(turn)s: conquest closes"),
        Phase.COMBAT: _("Turn %(turn)s: results are due"),
        Phase.SEASON_BREAK: _("The season break ends"),
    }
    for (turn, phase), at in closings.items():
        yield Appointment(f"turn/{turn}/{phase}", titles[phase] % {"turn": turn}, at, path)
    if seat and campaign.to_move == seat and campaign.go_deadline:
        key = f"go/{campaign.turn}/{campaign.phase}"
        yield Appointment(key, _("Your go ends"), campaign.go_deadline, path)
