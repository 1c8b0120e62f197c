"""A frozen list: what has become of each model, and an organiser's corrections."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from campaigns.forms.lists import AmendmentForm
from campaigns.models import Player
from campaigns.rules import attrition
from campaigns.rules.moves import AmendLosses, Phase
from campaigns.rules.state import Battle
from campaigns.selectors.battles import battles_of
from campaigns.selectors.lists import list_state, visible_roster
from campaigns.views.corrections import review
from campaigns.views.guards import Context, Visit, campaign_page
from rosters import strength
from rosters.rules.roster import Roster
from rosters.wording import STATUS_NAMES, faction_name, trait_names


@campaign_page("readers", ("GET", "POST"))
def roster(visit: Visit, number: int) -> HttpResponse:
    if visit.posted is not None or "amend" in visit.request.GET:
        return _amend(visit, visit.player(number))
    return visit.live_page("campaigns/roster.html", lambda: _context(visit, visit.player(number)))


def _fought(visit: Visit, player: Player, roster: Roster) -> list[Battle]:
    battles = battles_of(visit.situation, player.number)
    return [battle for battle in reversed(battles) if roster.fates(battle.id)]


def _amend(visit: Visit, player: Player) -> HttpResponse:
    if not visit.viewer.is_organiser:
        raise PermissionDenied
    roster = attrition.roster_of(visit.situation.game, player.number)
    chosen = visit.request.GET.get("amend")
    battle = next((b for b in _fought(visit, player, roster) if str(b.id) == chosen), None)
    if battle is None:
        raise Http404
    last = roster.debrief if roster.debrief and roster.debrief.battle == battle.id else None
    known = last or battle.preparation_of(player.number)
    initial = {"called_retreat": known and known.called_retreat}
    form = AmendmentForm(roster, battle.id, visit.posted, initial=initial)
    if form.is_valid():
        reason = form.cleaned_data["reason"]
        move = AmendLosses(battle.id, form.losses(), reason, player=player.number)
        if answer := review(visit, move):
            return answer
    return visit.page("campaigns/amend_losses.html", player=player, battle=battle, form=form)


def _context(visit: Visit, player: Player) -> Context:
    situation, game = visit.situation, visit.situation.game
    current = attrition.list_season(game)
    chosen = visit.request.GET.get("season")
    season = next((n for n in range(1, current) if str(n) == chosen), current)
    roster = visible_roster(situation, visit.viewer, player, season)
    state = list_state(situation, player, season, roster)
    faction, bars = attrition.factions(game).get(roster.faction), strength.bars(state.strength)
    traits = trait_names(game.options.setting, [t for model in roster.models for t in model.traits])
    is_open = season == current and game.progress.phase != Phase.FINISHED
    return {
        "player": player,
        "list": state,
        "seasons": sorted({*state.seasons, current}),
        "faction": faction and faction_name(faction),
        "may_write": is_open and visit.viewer.may_see_secrets_of(player),
        "may_amend": is_open and visit.viewer.is_organiser,
        "bars": bars,
        "chart_width": max(bars[-1].left + strength.BAR + strength.GAP, 280),
        "models": [
            {
                "model": model,
                "status": STATUS_NAMES[model.status],
                "traits": [traits[trait] for trait in model.profile.traits],
                "history": [(record, STATUS_NAMES[record.status]) for record in model.history],
            }
            for model in state.models
        ],
    }
