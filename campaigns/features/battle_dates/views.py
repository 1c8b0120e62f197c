from typing import get_args

from django.http import Http404, HttpResponse

from campaigns.features.battle_dates.forms import read_date
from campaigns.features.battle_dates.service import arrange
from campaigns.rules.events import DateStep
from campaigns.rules.schedule import time_zones
from campaigns.rules.state import Battle
from campaigns.selectors.desk import results_due
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals


@campaign_page("members", ("POST",))
def battle_date(visit: Visit, number: int) -> HttpResponse:
    step, text = visit.posted.get("step", "propose"), visit.posted.get("at", "")[:40]
    zone = visit.posted.get("zone", visit.campaign.time_zone)[:60]
    if step not in get_args(DateStep):
        raise Http404
    with telling_refusals(visit.request):
        player = visit.seat.number if visit.seat else None
        arrange(visit.campaign, visit.actor, number, player, step, read_date(text, zone))
        return visit.go_to("battle", number, query=visit.query() + "#battle-date")
    typed = {"at": text, "zone": zone} if step == "propose" else {}
    return visit.go_to("battle", number, query=visit.query(**typed))


def date_context(visit: Visit, battle: Battle) -> Context:
    situation, seat = visit.situation, visit.seat
    if battle.status != "open":
        return {}
    date, deadline = situation.battle_dates.get(battle.id), results_due(situation)
    latest = date and (date.proposed or date.agreed)
    return {
        "date": date,
        "date_proposer": date and situation.names.player(date.proposed_by),
        "date_is_late": deadline and latest and latest > deadline,
        "results_due": deadline,
        "may_date": seat and situation.game.engagements().get(seat.number) == battle,
        "time_zones": sorted(time_zones()),
    }
