"""Giving a campaign another map, until its start."""

import hashlib
from collections.abc import Collection

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from accounts.models import User
from atlas.models import Picture
from atlas.pictures import drop_unused_pictures
from campaigns.models import Campaign, Challenge, Sector, Simulation
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.options import checked as checked_options
from campaigns.rules.own_sites import with_kinds_of
from campaigns.rules.territories import is_income
from campaigns.selectors.map_changes import NEW_MAP, lost_on, on_map, whole_map
from campaigns.selectors.pictures import picture_id
from campaigns.selectors.situation import Situation, load
from campaigns.services.change import Change, changing
from campaigns.services.rows import RESTORE_FORMAT
from mapgraph.native import Map, carrying, checked
from rulekit.refusal import Refusal


def replace_map(
    campaign: Campaign,
    account: User,
    chart: Map,
    picture: Picture | None = None,
    rules: Options | None = None,
    may_lose: Collection[str] | None = None,
    digest_seen: str | None = None,
) -> list[str]:
    """Returns what was lost by it, in words. Raises `MapError` for a map that cannot be used.

    `rules` gives the adjacency and any new counters. With `may_lose`, any other loss is refused.
    """
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        campaign, situation = change.campaign, change.situation
        if campaign.phase != Phase.LOBBY:
            raise Refusal("already_started")
        options = _options_for(situation, chart, rules)
        behind = picture.pk if picture else None
        if not picture and chart.backdrop == situation.map.native.backdrop:
            # A map that was fetched and edited keeps its picture.
            behind = picture_id(campaign)
        given = carrying(chart if behind else replace(chart, backdrop=UNSET), {})
        chart = checked(carrying(given, options.site_kinds))
        today = whole_map(situation), situation.setup.options, picture_id(campaign)
        if (chart, options, behind) == today and given.own_kinds in ({}, chart.own_kinds):
            return []
        if digest_seen not in (None, campaign.map_digest):
            raise Refusal("map_changed_meanwhile")
        lost = lost_on(situation, given)
        if may_lose is not None and not set(lost) <= set(may_lose):
            raise Refusal("map_in_use", losses=" ".join(lost))
        document = msgspec.json.encode(chart)
        digest = hashlib.sha256(document).hexdigest()
        # A page that is being drawn may still read the last one.
        campaign.maps.exclude(digest=campaign.map_digest).delete()
        stored = {"document": document.decode(), "picture_id": behind}
        campaign.maps.update_or_create(digest=digest, defaults=stored)
        _move_onto(change, chart, digest, options)
        drop_unused_pictures()
    return lost


def _options_for(situation: Situation, chart: Map, rules: Options | None) -> Options:
    options = situation.setup.options
    if rules:
        counters = rules.counters | options.counters
        options = replace(options, adjacency=rules.adjacency, counters=counters)
    placed = (site for season in situation.setup.story for site in season.sites.values())
    used = {*placed, *(sector.site for sector in chart.sectors)}
    kinds = {
        key: kind for key, kind in options.site_kinds.items() if key in used or not is_income(key)
    }
    return checked_options(with_kinds_of(chart, replace(options, site_kinds=kinds)))


def _move_onto(change: Change, chart: Map, digest: str, options: Options) -> None:
    campaign, (state, story, _) = change.campaign, on_map(change.situation, chart)
    campaign.sectors.all().delete()
    Sector.objects.bulk_create(
        Sector(
            campaign=campaign,
            key=sector.id,
            owner=state.owners.get(sector.id),
            site=state.sites.get(sector.id, ""),
        )
        for sector in chart.sectors
    )
    campaign.map_digest = digest
    campaign.story, campaign.options = msgspec.to_builtins(story), msgspec.to_builtins(options)
    change.situation = load(campaign)
    change.commit(Outcome(state, [events.SetUpChanged("map")]), NEW_MAP, by_organiser=True)
    # All of these name the old map's sectors, and nothing can lead back to them.
    campaign.journal.update(restore={"format": RESTORE_FORMAT})
    Challenge.with_superseded.filter(campaign=campaign).delete()
    Simulation.objects.filter(campaign=campaign).delete()
