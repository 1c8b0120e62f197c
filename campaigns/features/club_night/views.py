"""The sheet for the club's wall, and the screen where its results are entered."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.features.club_night.forms import read_results
from campaigns.features.club_night.selector import pairings, turn_summary, unpaired
from campaigns.features.club_night.service import Entry, enter_results
from campaigns.rules.standings import standings
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.wording.refusals import word_refusal
from web.links import shareable


def summary_context(visit: Visit) -> Context:
    """For parts/turn_summary.html."""
    if not visit.viewer.is_member:
        return {}
    link = shareable(visit.request, visit.campaign.get_absolute_url())
    return {"turn_summary": turn_summary(visit.situation, link)}


@campaign_page("readers")
def club_night(visit: Visit) -> HttpResponse:
    def context() -> Context:
        situation = visit.situation
        return {
            **summary_context(visit),
            "pairings": pairings(situation),
            "unpaired": unpaired(situation),
            "table": [(row, situation.players[row.player]) for row in standings(situation.game)],
            "link": shareable(visit.request, visit.campaign.get_absolute_url()),
        }

    return visit.live_page("campaigns/club_night.html", context)


@campaign_page("organisers", ("GET", "POST"))
def results(visit: Visit) -> HttpResponse:
    """Never live: its form must keep the turn that the organiser was looking at."""
    entries: list[Entry] = []
    if visit.posted is not None:
        with telling_refusals(visit.request):
            entries = enter_results(visit.campaign, visit.account, read_results(visit.posted))
            _tell_successes(visit, entries)
            if not any(entry.refusal for entry in entries):
                return visit.go_to("club_night")
        visit.campaign.refresh_from_db()
        visit = replace(visit)
    typed = visit.posted or {}
    if typed.get("turn") != str(visit.campaign.turn):
        typed = {}
    refused = {entry.battle: word_refusal(entry.refusal) for entry in entries if entry.refusal}
    rows = []
    for pairing in pairings(visit.situation):
        number = pairing.sheet.battle.id
        chosen, forfeit = typed.get(f"result-{number}"), f"forfeit-{number}" in typed
        rows.append((pairing, chosen, forfeit, refused.pop(number, None)))
    return visit.page(
        "campaigns/results.html",
        rows=rows,
        refused=sorted(refused.items()),
        any_refused=any(entry.refusal for entry in entries),
        any_open=any(pairing.awaits_result for pairing, *_rest in rows),
    )


def _tell_successes(visit: Visit, entries: list[Entry]) -> None:
    fates = [entry.fate for entry in entries]
    if count := fates.count("entered"):
        told = ngettext("%(count)s result entered.", "%(count)s results entered.", count)
        messages.success(visit.request, told % {"count": count})
    elif "refused" not in fates:
        messages.success(visit.request, _("Those results were already entered."))
