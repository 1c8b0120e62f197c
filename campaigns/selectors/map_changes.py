"""What another map would cost a campaign in its lobby. It names what seasons hide: a secret."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.rules.moves import Phase
from campaigns.rules.remapping import Loss, Remapped, remapped
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.seasons import whole_names
from campaigns.selectors.situation import Situation
from campaigns.wording.names import Names, listed
from mapgraph.native import Map, Sector, carrying

# The kind of the journal entry that replaces the map.
NEW_MAP = "new_map"


def map_replaced_at(campaign: Campaign) -> int:
    """The first version with today's map, or 0. No rewind goes further back."""
    replacing = campaign.journal.filter(kind=NEW_MAP).order_by("-number")
    return replacing.values_list("number", flat=True).first() or 0


def whole_map(situation: Situation) -> Map:
    """With its hidden sectors, and its kinds of site as they now stand."""
    drawn = loaded_map(situation.campaign.map_digest).native
    return carrying(drawn, situation.setup.options.site_kinds)


def on_map(situation: Situation, chart: Map) -> Remapped:
    setup = situation.setup
    return remapped(situation.state, setup.story, setup.drawn_sites, chart)


def lost_on(situation: Situation, chart: Map) -> list[str]:
    after, names = on_map(situation, chart), whole_names(situation)
    lines = [_word_loss(loss, names) for loss in after.losses]
    if changed := list(_changed(situation, after, chart)):
        lines.append(
            _(
                "The starting position or a season keeps these, but they are no longer the same "
                "places: %(sectors)s."
            )
            % {"sectors": names.sectors(changed)}
        )
    own = situation.setup.options.site_kinds
    if differing := [
        own[key].name for key, kind in chart.own_kinds.items() if own.get(key, kind) != kind
    ]:
        lines.append(
            _(
                "The campaign keeps its own version of these kinds of site, "
                "not the map’s: %(sites)s."
            )
            % {"sites": listed(differing)}
        )
    since = situation.campaign.journal.filter(number__gt=map_replaced_at(situation.campaign))
    if since.exclude(phase=Phase.LOBBY).exists():
        lines.append(_("The play that was rewound can no longer be brought back."))
    return lines


def _changed(situation: Situation, after: Remapped, chart: Map) -> Iterator[str]:
    """Two maps often use the same ids."""
    named = set(after.state.owners)
    for season in after.story:
        named.update(season.reveal, season.sites, (a.sector for a in season.artefacts))
    now = {sector.id: sector for sector in chart.sectors}
    for was in loaded_map(situation.campaign.map_digest).native.sectors:
        if was.id in named and not _is_same(was, now[was.id]):
            yield was.id


def _is_same(was: Sector, now: Sector) -> bool:
    same_ground = (was.shape, was.centre) == (now.shape, now.centre)
    if was.name == now.name:
        return bool(was.name) or same_ground
    return same_ground and bool(was.shape)


def _word_loss(loss: Loss, names: Names) -> str:
    template = {
        "holding": _("Taken out of the starting position, for %(player)s: %(sectors)s."),
        "built": _("The starting position loses what it built on: %(sectors)s."),
        "turn": _("With no land held, play starts at turn 1 instead of turn %(number)s."),
        "reveal": _("Season %(number)s no longer reveals: %(sectors)s."),
        "site": _("Season %(number)s no longer places a site in: %(sectors)s."),
        "artefact": _("Season %(number)s loses an artefact: %(name)s (%(sectors)s)."),
    }[loss.kind]
    return template % {
        "player": names.player(loss.number),
        "sectors": names.sectors(loss.sectors),
        "number": loss.number,
        "name": loss.name,
    }
