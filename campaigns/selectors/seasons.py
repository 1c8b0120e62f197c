"""Seasons and artefacts: what has opened is public, and the rest is for organisers."""

from collections.abc import Iterator, Sequence

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Campaign
from campaigns.rules.deployment import ADVISED_SECTORS_EACH, sectors_each
from campaigns.rules.moves import Phase
from campaigns.rules.storyline import ArtefactInPlay, Season, revealed_by
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.situation import Situation, storyline_of
from campaigns.wording.names import Names, listed
from missions.selectors.catalogue import find_missions
from missions.wording import mission_name


def opened_season(campaign: Campaign, number: int) -> Season:
    """Blank for one that is still to come."""
    opened = storyline_of(campaign)[: campaign.seasons_opened]
    return opened[number - 1] if 0 < number <= len(opened) else Season()


def artefacts_in_play(campaign: Campaign) -> tuple[ArtefactInPlay, ...]:
    return msgspec.convert(campaign.artefacts, tuple[ArtefactInPlay, ...])


def whole_storyline(situation: Situation) -> list[Season]:
    """Secret. One for each season of the campaign, written or not."""
    game = situation.game
    return [game.season_written(number + 1) for number in range(game.options.seasons)]


def whole_names(situation: Situation) -> Names:
    """Secret: these name the hidden sectors too."""
    names, board = situation.names, loaded_map(situation.campaign.map_digest).board
    return Names(names.players, board.names, names.options, names.time_zone)


def what_it_brings(situation: Situation, season: Season) -> Iterator[str]:
    """Secret until the season opens."""
    names = whole_names(situation)
    if season.rule:
        yield _("Every battle sheet says “%(rule)s”") % {"rule": season.rule}
    if season.army_points:
        yield _("From now on, the size of an army in points is %(points)s, before support.") % {
            "points": season.army_points
        }
    if season.support_per_sector is not None and not situation.campaign.is_mapless:
        yield _("Support for each sector is %(points)s.") % {"points": season.support_per_sector}
    if season.missions:
        missions = listed(map(mission_name, find_missions(season.missions).values()))
        yield _("The pool of missions is %(missions)s.") % {"missions": missions}
    if season.reveal:
        yield ngettext(
            "A hidden sector joins the map: %(sectors)s.",
            "Hidden sectors join the map: %(sectors)s.",
            len(season.reveal),
        ) % {"sectors": names.sectors(season.reveal)}
    for sector, site in season.sites.items():
        words = {"sector": names.sector(sector), "site": names.site(site)}
        yield _("A site is placed in %(sector)s: %(site)s.") % words
    for artefact in season.artefacts:
        words = {"sector": names.sector(artefact.sector), "name": artefact.name}
        yield _("An artefact appears in %(sector)s: %(name)s.") % words


def storyline_warnings(situation: Situation) -> list[str]:
    """Secret. What an organiser should know about the sectors that they have hidden."""
    game, hidden = situation.game, situation.state.progress.hidden
    if not hidden:
        return []
    warnings = list(_lobby_warnings(situation)) if game.progress.phase == Phase.LOBBY else []
    if forgotten := _never_revealed(hidden, whole_storyline(situation)):
        warnings.append(
            _("No season reveals %(sectors)s, so that land stays hidden for good.")
            % {"sectors": whole_names(situation).sectors(forgotten)}
        )
    return warnings


def _never_revealed(hidden: Sequence[str], story: Sequence[Season]) -> list[str]:
    revealed = revealed_by(story)
    return [sector for sector in hidden if sector not in revealed]


def _lobby_warnings(situation: Situation) -> Iterator[str]:
    game, whole = situation.game, loaded_map(situation.campaign.map_digest)
    seats = len(game.seats) if game.owners else situation.campaign.capacity
    figures = {"sectors": len(game.board.sectors), "seats": seats}
    if not game.owners and figures["sectors"] < seats * sectors_each(game.options):
        yield (
            _("Too few sectors stay in view (%(sectors)s) for %(seats)s players to deploy.")
            % figures
        )
    elif figures["sectors"] < seats * ADVISED_SECTORS_EACH and game.board.has_borders:
        yield _("The sectors that stay in view (%(sectors)s) are tight for %(seats)s players.") % (
            figures
        )
    parts = len(game.board.groups(game.board.sectors))
    if parts > len(whole.board.groups(whole.board.sectors)):
        warning = _(
            "Without its hidden sectors the map falls into %(parts)s parts, "
            "with no border between them."
        )
        if game.options.is_science_fiction:
            warning = _(
                "Without its hidden sectors the map falls into %(parts)s parts, "
                "and only air assaults cross between them."
            )
        yield warning % {"parts": parts}
    if whole.native.backdrop:
        yield _("Fog covers the hidden land on the picture, so players can tell where it lies.")
