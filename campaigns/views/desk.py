"""The organiser's desk."""

from zoneinfo import ZoneInfo

import msgspec
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.rules import deployment, offers, phases
from campaigns.rules.moves import OrganiserMove, Phase
from campaigns.selectors import desk as selectors
from campaigns.selectors import forecasts
from campaigns.selectors.access import awaits_its_players
from campaigns.selectors.series import has_open_seat
from campaigns.selectors.situation import schedule_of
from campaigns.services import seats, setup
from campaigns.services.organisers import add_organiser, remove_organiser
from campaigns.services.previews import preview
from campaigns.views import panels
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.invitations import replacing_invitation
from campaigns.wording.orders import DUTIES
from web.forms import plain
from web.links import shareable

# The steps that cannot be taken back: the question, the phases that allow it, what it does.
CONFIRMED = {
    "close_phase": (gettext_lazy("Close the phase now?"), phases.TIMED, forecasts.closing),
    "advance_season": (
        gettext_lazy("Advance the season?"),
        (Phase.SEASON_BREAK,),
        forecasts.advancing,
    ),
    "finish": (gettext_lazy("Finish the campaign now?"), phases.UNDER_WAY, forecasts.finishing),
    "delete": (gettext_lazy("Delete the campaign?"), (Phase.LOBBY,), forecasts.deleting),
}


@campaign_page("organisers")
def desk(visit: Visit) -> HttpResponse:
    # The scheduler's heartbeat changes no version, so the page also refreshes each minute.
    minute, campaign = timezone.now().minute, visit.campaign
    return visit.live_page(
        "campaigns/desk.html",
        lambda: _context(visit),
        minute,
        campaign.invitation,
        campaign.reminded_at,
    )


def _context(visit: Visit) -> Context:
    campaign, situation = visit.campaign, visit.situation
    game, players, found = situation.game, situation.players, selectors.desk(situation)
    zone = ZoneInfo(campaign.time_zone)
    return {
        "desk": found,
        "waiting": [
            (
                players[player],
                DUTIES[duty][1],
                offers.battle_of_duty(game, player, duty),
                duty == "prepare",
            )
            for player, duty in found.waiting_for.items()
        ],
        "others_awaited": any(
            players[number].account_id
            for number in found.waiting_for.keys() - {visit.viewer.number}
        ),
        "disputes": [
            {**panels.battle_row(situation, battle), "is_current": game.is_current(battle)}
            for battle in found.disputes
        ],
        "players": situation.with_accounts(),
        "organisers": list(campaign.organisers.order_by("username")),
        # A map campaign can always be given another seat.
        "invitation": (not campaign.is_series or has_open_seat(situation))
        and shareable(visit.request, reverse("invitation", args=[campaign.invitation])),
        "awaits_its_players": awaits_its_players(campaign),
        "is_timed": game.progress.phase in phases.TIMED,
        "deadline_typed": campaign.deadline
        and f"{campaign.deadline.astimezone(zone):%Y-%m-%dT%H:%M}",
        "dates": selectors.dates_ahead(situation),
        "schedule": schedule_of(campaign),
        "open_in_break": selectors.is_open_in_break(situation),
        "has_position": bool(game.owners),
        "sectors": len(game.board.sectors),
        "is_cramped": not (campaign.is_series or campaign.is_mapless)
        and len(game.board.sectors) < deployment.ADVISED_SECTORS_EACH * len(players),
    }


@campaign_page("organisers")
def confirm(visit: Visit, what: str) -> HttpResponse:
    """Never live: its form must keep the phase that the organiser was looking at."""
    if what not in CONFIRMED:
        raise Http404
    question, allowed, forecast = CONFIRMED[what]
    if what == "close_phase" and visit.campaign.in_open_turn:
        question = gettext_lazy("End the turn now?")
    with telling_refusals(visit.request):
        visit.situation.game.require_phase(*allowed)
        effects = list(forecast(visit.situation))
        context: Context = {"what": what, "question": question, "effects": effects}
        if what != "delete" and not (visit.campaign.paused_at and what != "finish"):
            move = msgspec.convert({"type": what}, OrganiserMove)
            context["changes"] = preview(visit.situation, visit.viewer, move)[0]
        return visit.page("campaigns/confirm.html", **context)
    return visit.go_to("desk")


@campaign_page("organisers", ("POST",))
def delete(visit: Visit) -> HttpResponse:
    with telling_refusals(visit.request):
        setup.delete_campaign(visit.campaign, visit.account)
        messages.success(visit.request, _("%(name)s is deleted.") % {"name": visit.campaign.name})
        return redirect("home")
    return visit.go_to("desk")


@campaign_page("organisers", ("POST",))
def renew_invitation(visit: Visit) -> HttpResponse:
    seats.renew_invitation(visit.campaign, visit.account)
    messages.success(visit.request, _("Here is a new link. The old one no longer works."))
    return visit.go_to("desk")


@campaign_page("organisers", ("POST",))
def organisers(visit: Visit) -> HttpResponse:
    with telling_refusals(visit.request):
        if leaving := visit.posted.get("remove"):
            with replacing_invitation(visit) as wanted:
                remove_organiser(visit.campaign, visit.account, leaving, wanted)
            if leaving == visit.account.username:
                return redirect("home")
        else:
            add_organiser(visit.campaign, visit.account, plain(visit.posted.get("username", "")))
    return visit.go_to("desk")
