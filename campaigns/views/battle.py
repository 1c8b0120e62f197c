from dataclasses import replace

from django.http import HttpResponse

from campaigns.forms.move import form_key, read_move, read_story
from campaigns.rules.state import Battle
from campaigns.selectors.battles import photo_marks, sheet, was_paired
from campaigns.selectors.missions import TableResult, mission_of, table_result
from campaigns.services.play import make_move, tell_story
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.losses import losses_context
from campaigns.views.presence import carry_context
from campaigns.wording.battles import word_pairing
from missions.wording import mission_name

TEMPLATE = "campaigns/battle.html"


@campaign_page("readers", ("GET", "POST"))
def battle(visit: Visit, number: int) -> HttpResponse:
    # A table has its own log, so its end changes no version of the campaign.
    from_table = table_result(visit.campaign, number)
    if visit.posted is None:
        return visit.live_page(
            TEMPLATE,
            lambda: _context(visit, number, from_table),
            photo_marks(visit.campaign, number),
            from_table,
        )
    with telling_refusals(visit.request):
        kind = visit.posted.get("type")
        if kind in ("story", "dispute", "enter_losses") and visit.seat:
            story = read_story(visit.posted)
            tell_story(visit.campaign, visit.account, number, visit.seat.number, story)
        if kind != "story":
            move = read_move(visit.posted, visit.campaign.time_zone)
            make_move(visit.campaign, visit.account, move, form_key(visit.posted, move))
        if kind == "dispute" and "with_losses" in visit.posted:
            losses = read_move(visit.posted, visit.campaign.time_zone, "enter_losses")
            make_move(visit.campaign, visit.account, losses)
        return visit.go_to("battle", number, query=visit.query())
    # Shown again rather than redirected, so that a long story is not lost.
    again = replace(visit)
    return again.page(TEMPLATE, **_context(again, number, from_table), typed=visit.posted)


def _context(visit: Visit, number: int, from_table: TableResult | None) -> Context:
    situation, seat = visit.situation, visit.seat
    found = sheet(situation, number)
    is_current = found.battle in situation.game.engagements().values()
    own = next((army for army in found.armies if army.player == seat), None)
    mission = mission_of(found.battle)
    plays_it = own is not None and visit.viewer.may_see_secrets_of(own.player)
    return {
        **losses_context(visit, found.battle),
        **carry_context(visit, found.battle),
        "mission": mission,
        "mission_name": mission_name(mission),
        "from_table": from_table,
        "may_open_table": plays_it and is_current and found.battle.status != "settled",
        "sheet": found,
        "pairing": was_paired(situation, found.battle) and word_pairing(),
        "battle": found.battle,
        "sides": [
            (army, found.effects[army.side], found.stories[army.side]) for army in found.armies
        ],
        "is_current": is_current,
        "step": own and (_step(found.battle, own.player.number) if is_current else "story"),
        "own_story": own and found.stories[own.side],
    }


def _step(battle: Battle, player: int) -> str:
    """Which form this side of the battle gets."""
    if battle.status == "open":
        return "report"
    own_report = battle.report is not None and battle.report.by == player
    if battle.status == "reported":
        return "change" if own_report else "answer"
    return "concede" if battle.status == "disputed" and not own_report else "story"
