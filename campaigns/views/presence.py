"""Being away, withdrawing and returning, and what other pages say of them."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.move import form_key, read_move
from campaigns.models import Player
from campaigns.rules import seasons
from campaigns.rules.absence import MOST_TURNS_AWAY
from campaigns.rules.moves import Away
from campaigns.rules.state import Battle
from campaigns.selectors.presence import carry_step, presence_of, turns_to_miss
from campaigns.services.play import make_move
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from web.seen import digest, is_stale


def own_seat(visit: Visit, number: int) -> Player:
    player = visit.player(number)
    if not visit.viewer.may_move_for(player):
        raise PermissionDenied
    return player


@campaign_page("members", ("GET", "POST"))
@one_at_a_time
def presence(visit: Visit, number: int) -> HttpResponse:
    player, situation = own_seat(visit, number), visit.situation
    away = sorted(player.away)
    ticked = [str(turn) for turn in away]
    if visit.posted is not None:
        ticked = visit.posted.getlist("turns")
        with telling_refusals(visit.request):
            move = read_move(visit.posted, visit.campaign.time_zone)
            if isinstance(move, Away) and not move.turns:
                raise ValidationError(_("Please tick the turns that you will miss."))
            seen = visit.posted.get("seen")
            if isinstance(move, Away) and is_stale(seen, away, sorted(move.turns)):
                changed = _(
                    "The turns away were changed elsewhere: %(turns)s. Save again to replace them."
                )
                raise ValidationError(changed % {"turns": ", ".join(map(str, away)) or "—"})
            make_move(visit.campaign, visit.actor, move, form_key(visit.posted, move))
            return visit.go_to("campaign" if number == visit.viewer.number else "desk")
    return visit.page(
        "campaigns/presence/page.html",
        player=player,
        presence=presence_of(situation, number),
        turns=[(turn, end, str(turn) in ticked) for turn, end in turns_to_miss(situation, number)],
        seen=digest(away),
        most_away=MOST_TURNS_AWAY,
    )


@campaign_page("members")
def withdraw(visit: Visit, number: int) -> HttpResponse:
    """Never live: its form must keep the turn whose consequences were shown."""
    player, situation = own_seat(visit, number), visit.situation
    game = situation.game
    if not presence_of(situation, number).may_withdraw:
        return visit.go_to("presence", number)
    unfought = (b for b in game.turn_battles() if b.status in ("open", "carried"))
    battle = next((b for b in unfought if number in b.sides), None)
    return visit.page(
        "campaigns/presence/withdraw.html",
        player=player,
        forfeits_to=battle and situation.players[battle.opponent_of(number)],
        sectors=len(game.holdings(number)),
        team_holds_on=any(n != number and not game.seats[n].dormant for n in game.rulers(number)),
        artefacts=[artefact.name for artefact in seasons.carried_by(game, number)],
        others=sum(not seat.dormant for seat in game.seats.values() if seat.id != number),
    )


def carry_context(visit: Visit, battle: Battle) -> Context:
    situation, seat = visit.situation, visit.seat
    return {
        "carry": seat and carry_step(situation, battle, seat.number),
        "carry_asked_by": situation.players.get(battle.carry_asked_by or 0),
        "helpers": [situation.players[helper] for helper in battle.helpers],
    }
