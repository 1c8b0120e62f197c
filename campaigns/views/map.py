"""The map of a page: its layers, and the marks of a choice in the making."""

from statistics import fmean

from django.http import Http404, HttpResponse
from django.urls import reverse

from atlas.pictures import webp_response
from campaigns.models import Player
from campaigns.selectors.access import Viewer
from campaigns.selectors.cards import hands_of
from campaigns.selectors.loaded_maps import map_in_play
from campaigns.selectors.pictures import picture_id, public_picture
from campaigns.selectors.pointing import Choice, Pointed, choice_for
from campaigns.selectors.presence import absent_land
from campaigns.selectors.scene import clash_of, scene_of
from campaigns.selectors.situation import Situation
from campaigns.views.cards import cards_context, cards_of_choice
from campaigns.views.guards import Context, Visit, campaign_page
from mapgraph.drawing import clashes
from mapgraph.drawing.layers import draw, marked, spotlight
from mapgraph.drawing.scene import Scene


def map_context(situation: Situation, choice: Choice, seat: Player | None = None) -> Context:
    if situation.campaign.is_mapless:
        return cards_of_choice(situation, choice, seat)
    layout, game = situation.map.layout, situation.game
    absent = absent_land(game)
    marks = list(absent.items())
    front = arrow = ""
    if choice.picking:
        marks += [("free", choice.picking.ways_on), ("picked", choice.picking.picked)]
    if attack := choice.attack:
        move, support = attack.move, attack.support
        sides = (attack.armies[0].player.number, move.opponent)
        clash = clash_of(situation, sides, move.source, move.target, support)
        front, arrow = (
            clashes.front(layout, clash),
            clashes.arrow(layout, clash, game.options.setting),
        )
        both = (support.attacker, support.defender)
        helping = (sector for side in both for item in side.items for sector in item.sectors)
        lit = frozenset([move.target, *both[0].front, *both[1].front, *helping])
        front = spotlight(layout, lit) + front
    elif (aid := choice.help) and (target := aid.battle.target):
        clash = clash_of(situation, aid.battle.sides, aid.battle.source, target, aid.support)
        lit = clash.attacker_front | clash.defender_front
        front = spotlight(layout, lit) + clashes.front(layout, clash)
    elif choice.claimable and not (choice.picking and choice.picking.picked):
        front = spotlight(layout, frozenset(choice.claimable))
        front += marked(layout, choice.claimable, "claim")
    else:
        targets = choice.targets
        # Louder when it is the player's go than when they might leave an order.
        halo = targets.ground if choice.mode == "act" else []
        marks += [("free", targets.annex), ("halo", halo), ("enemy", targets.ground)]
    if choice.sector and not (attack or choice.help):
        marks.append(("chosen", [choice.sector]))
    home = [layout.spots[sector] for sector in game.realm(seat.number)] if seat else []
    return {
        "layers": draw(layout, scene_of(situation)),
        "digest": situation.map.key,
        "marks": "".join(marked(layout, sectors, kind) for kind, sectors in marks) + front,
        "arrow": arrow,
        "picture": layout.backdrop and reverse("picture", args=[situation.campaign.slug]),
        "absent": tuple(absent),
        "at_war": bool(game.owners),
        "has_artefacts": any(artefact.sector for artefact in game.progress.artefacts),
        "focus": f"{fmean([s.x for s in home]):.0f} {fmean([s.y for s in home]):.0f}"
        if home
        else "",
        "sites": situation.names.legend(set(game.sites.values())),
    }


def onlookers_map(situation: Situation) -> Context:
    """With nobody's choices marked on it."""
    return map_context(situation, choice_for(situation, Viewer(), None, Pointed()))


def past_map(situation: Situation, scene: Scene) -> Context:
    """Today's layout suits every scene, because a sector once revealed stays on the map."""
    if situation.campaign.is_mapless:
        return cards_context(hands_of(situation.map.native, scene, situation.names))
    return onlookers_map(situation) | {"layers": draw(situation.map.layout, scene)}


@campaign_page("readers")
def picture(visit: Visit) -> HttpResponse:
    visit.require_map()
    campaign = visit.campaign
    if (number := picture_id(campaign)) is None:
        raise Http404
    key = map_in_play(campaign.map_digest, tuple(campaign.hidden), ()).key
    return webp_response(visit.request, f"{number}-{key}", lambda: public_picture(campaign))
