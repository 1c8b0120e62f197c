from collections.abc import Sequence
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.move import form_key, read_move, read_story, result_values
from campaigns.rules import claims, combat
from campaigns.rules.state import Battle, winning_side
from campaigns.selectors.battles import photo_marks, sheet, was_paired
from campaigns.selectors.missions import TableResult, mission_of, table_result
from campaigns.selectors.rows import Parties, parties_of
from campaigns.services.play import make_move, tell_story
from campaigns.views.cards import cards_at_stake
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.losses import losses_context
from campaigns.views.presence import carry_context
from campaigns.wording.battles import word_pairing
from missions.wording import mission_name
from web.seen import digest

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
        kind, without_story = visit.posted.get("type"), visit.posted.copy()
        without_story.pop("story", None)
        # First and by itself, so that it is kept whatever becomes of the move.
        _save_story(visit, number, only=kind == "story")
        if kind != "story":
            move = read_move(without_story, visit.campaign.time_zone)
            after = make_move(visit.campaign, visit.actor, move, form_key(visit.posted, move))
            has_land_to_claim = visit.seat and claims.claimable(after.game, visit.seat.number)
            if kind == "call_off" or (kind == "confirm" and has_land_to_claim):
                return visit.go_to("campaign", query=visit.query())
        if kind == "dispute" and "with_losses" in visit.posted:
            losses = read_move(visit.posted, visit.campaign.time_zone, "enter_losses")
            make_move(visit.campaign, visit.actor, losses)
        return visit.go_to("battle", number, query=visit.query())
    # Shown again rather than redirected, so that a long story is not lost.
    again = replace(visit)
    again.campaign.refresh_from_db()
    # A script's page still holds what was typed, and would take this for the server's own.
    typed = None if "X-Live" in visit.request.headers else visit.posted
    return again.live_page(
        TEMPLATE, lambda: {**_context(again, number, from_table), "typed": typed}
    )


def _save_story(visit: Visit, number: int, only: bool) -> None:
    if "story" not in visit.posted or visit.seat is None:
        return
    story, seen = read_story(visit.posted), visit.posted.get("story_seen")
    # A story that was not touched must not undo one written since, in another tab.
    if seen != digest(story):
        tell_story(visit.campaign, visit.actor, number, visit.seat.number, story, seen)
    if only:
        messages.success(visit.request, _("Your story is saved."))


def _context(visit: Visit, number: int, from_table: TableResult | None) -> Context:
    situation, seat = visit.situation, visit.seat
    game, found = situation.game, sheet(situation, number)
    battle = found.battle
    is_current = game.is_current(battle) and not battle.applied
    own = seat if seat and seat.number in battle.players else None
    mission, parties = mission_of(battle), parties_of(situation, battle.parties)
    plays_it = own is not None and visit.viewer.may_see_secrets_of(own) and not battle.lineup
    is_club_play = game.options.recorded_games or game.options.has_claims
    return {
        **losses_context(visit, battle, from_table.victory_points if from_table else None),
        **carry_context(visit, battle),
        "mission": mission,
        "mission_name": mission_name(mission),
        "from_table": from_table,
        "may_open_table": plays_it
        and is_current
        and battle.status != "settled"
        and mission.has_brief,
        "sheet": found,
        "at_stake": cards_at_stake(situation, battle),
        "pairing": was_paired(situation, battle) and word_pairing(situation.names),
        "battle": battle,
        "parties": parties,
        "outcomes": _outcomes(visit, battle, parties, from_table),
        "asks_major": is_club_play,
        "asks_points": is_club_play and not battle.preparations,
        "sides": [(visit.player(player), lines) for player, lines in found.table_lines.items()],
        "stories": [(visit.player(n), story) for n, story in found.stories.items() if story],
        "fighters": [visit.player(player) for player in battle.players],
        "is_current": is_current,
        "needs_approval": battle.status == "reported" and combat.needs_ruling(game, battle),
        "may_call_off": own and is_current and battle.at_once and not battle.report,
        "claims": own and claims.unspent(game)[own.number] and bool(battle.claims_until),
        "step": own and (_step(battle, own.number, game.progress.turn) if is_current else "story"),
        "own_story": own and found.stories[own.number],
    }


def _outcomes(
    visit: Visit, battle: Battle, parties: Parties, from_table: TableResult | None
) -> list[Context]:
    """For each side: the choice that it won, and its victory points, as last typed or reported."""
    word, values = battle.report, result_values(battle)
    chosen: str | None = from_table.result if from_table else None
    points: Sequence[object] = word.victory_points or () if word else ()
    if word and (side := winning_side(word.result, word.winner)) is not None:
        chosen = values[side]
    elif word:
        chosen = None
    elif from_table:
        points = from_table.victory_points or ()
    if visit.posted:
        chosen, points = visit.posted.get("result"), visit.posted.getlist("victory_points")
    return [
        {"party": party, "value": value, "chosen": value == chosen, "points": given}
        for party, value, given in zip(
            parties, values, [*points, *[""] * len(values)], strict=False
        )
    ]


def _step(battle: Battle, player: int, turn: int) -> str:
    """Which form this player gets."""
    if battle.status == "open":
        return "report"
    by = battle.report.by if battle.report else player
    if player in battle.rivals_of(by):
        return {"reported": "answer", "disputed": "concede"}.get(battle.status, "story")
    may_change = battle.status == "reported" and by == player and battle.turn == turn
    return "change" if may_change else "story"
