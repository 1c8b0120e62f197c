"""What a campaign in its lobby keeps when it is given another map, and what it loses."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from campaigns.rules.state import State
from campaigns.rules.storyline import Season, revealed_by
from mapgraph.native import Map
from mapgraph.site_kinds import SiteKey


class Loss(NamedTuple):
    """`number` is a player's for a `holding`, the turn for `turn`, or else a season's."""

    kind: Literal["holding", "built", "turn", "reveal", "site", "artefact"]
    sectors: tuple[str, ...] = ()
    number: int = 0
    name: str = ""


class Remapped(NamedTuple):
    state: State
    story: tuple[Season, ...]
    losses: list[Loss]


def remapped(
    state: State, story: tuple[Season, ...], drawn_sites: Mapping[str, SiteKey], chart: Map
) -> Remapped:
    """Whatever names a sector that is still there, by id, is kept."""
    ids, losses = [sector.id for sector in chart.sectors], list[Loss]()
    there, sites = set(ids), {sector.id: sector.site for sector in chart.sectors if sector.site}
    owners = {sector: player for sector, player in state.owners.items() if sector in there}
    for player in state.seats:
        if gone := sorted(s for s in state.owners.keys() - there if state.owners[s] == player):
            losses.append(Loss("holding", tuple(gone), player))
    built = {s: site for s, site in state.sites.items() if s not in drawn_sites}
    if gone := [
        s for s, site in built.items() if s not in there or sites.setdefault(s, site) != site
    ]:
        losses.append(Loss("built", tuple(sorted(gone))))
    if state.progress.turn > 1 and not owners:
        losses.append(Loss("turn", number=state.progress.turn))
    # Something must stay in view.
    may_hide = there if there - revealed_by(story) else set()
    story = tuple(_kept(season, n, there, may_hide, losses) for n, season in enumerate(story, 1))
    hidden = (set(state.progress.hidden) & may_hide) - owners.keys()
    progress = replace(
        state.progress,
        turn=state.progress.turn if owners else 1,
        hidden=tuple(sector for sector in ids if sector in hidden),
    )
    after = replace(
        state,
        progress=progress,
        seats={number: replace(seat, plan=()) for number, seat in state.seats.items()},
        owners=owners,
        sites={sector: site for sector, site in sites.items() if sector not in hidden},
    )
    return Remapped(after, story, losses)


def _kept(
    season: Season,
    number: int,
    there: Collection[str],
    may_hide: Collection[str],
    losses: list[Loss],
) -> Season:
    for kind, named, known in (("reveal", season.reveal, may_hide), ("site", season.sites, there)):
        if gone := tuple(sector for sector in named if sector not in known):
            losses.append(Loss(kind, gone, number))  # type: ignore[arg-type]
    losses += [
        Loss("artefact", (artefact.sector,), number, artefact.name)
        for artefact in season.artefacts
        if artefact.sector not in there
    ]
    return replace(
        season,
        reveal=tuple(sector for sector in season.reveal if sector in may_hide),
        sites={sector: site for sector, site in season.sites.items() if sector in there},
        artefacts=tuple(artefact for artefact in season.artefacts if artefact.sector in there),
    )
