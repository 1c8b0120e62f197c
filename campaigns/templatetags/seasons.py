"""The seasons that have opened, and the artefacts in play. Nothing here is secret."""

from django import template

from campaigns.models import Campaign
from campaigns.rules.state import Battle
from campaigns.rules.storyline import ArtefactInPlay, Season
from campaigns.selectors.seasons import artefacts_in_play, opened_season
from campaigns.selectors.situation import options_of

register = template.Library()


@register.filter
def current_season(campaign: Campaign) -> Season:
    return opened_season(campaign, campaign.seasons_opened)


@register.filter
def season_of(campaign: Campaign, battle: Battle) -> Season:
    return opened_season(campaign, options_of(campaign).season_of(battle.turn))


@register.filter
def lying_in(campaign: Campaign, sector: str) -> list[ArtefactInPlay]:
    return [artefact for artefact in artefacts_in_play(campaign) if artefact.sector == sector]


@register.filter
def carried_by(campaign: Campaign, player: int) -> list[ArtefactInPlay]:
    return [artefact for artefact in artefacts_in_play(campaign) if artefact.carrier == player]


@register.simple_tag
def brought(campaign: Campaign, battle: Battle, player: int) -> list[ArtefactInPlay]:
    ids = battle.artefacts[battle.sides.index(player)] if player in battle.sides else ()
    return [artefact for artefact in artefacts_in_play(campaign) if artefact.id in ids]
