"""The campaign part-way through one change, as when a turn ended and the next had not opened."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.rules import events
from campaigns.rules.events import Event
from campaigns.rules.state import State
from campaigns.rules.storyline import ArtefactInPlay
from mapgraph.site_kinds import SiteKey


def handovers(event: Event) -> dict[str, int | None]:
    """The sectors that an event gives, each to its new holder."""
    match event:
        case events.Deployed():
            return dict.fromkeys(event.sectors, event.player)
        case events.Annexed(reserved=False) | events.AnnexationEnded(granted=True):
            return {event.sector: event.player}
        case events.Captured() | events.Claimed() | events.ContestWon() | events.Reassigned():
            return {event.sector: event.player}
        case events.Contested():
            return {event.target: None}
    return {}


def owners_at(before: State, after: State, happened: Sequence[Event], cut: int) -> dict[str, int]:
    """Who held what just before the event at `cut`."""
    earlier = {s: to for event in happened[:cut] for s, to in handovers(event).items()}
    later = {s for event in happened[cut:] for s in handovers(event)}
    owners = after.owners | {s: earlier.get(s, before.owners.get(s)) for s in later}
    return {sector: owner for sector, owner in owners.items() if owner}


def state_at(before: State, after: State, happened: Sequence[Event], cut: int) -> State:
    """`after`, less what the events from `cut` on did to the map and the points.

    No battle is fought in the change that opens its turn, so the tallies need no undoing.
    """
    later = happened[cut:]
    revealed = [s for event in later if isinstance(event, events.Revealed) for s in event.sectors]
    opened = [event.season for event in later if isinstance(event, events.SeasonOpened)]
    progress = replace(
        after.progress,
        hidden=(*after.progress.hidden, *revealed),
        seasons_opened=opened[0] - 1 if opened else after.progress.seasons_opened,
        artefacts=_artefacts_at(before, after, happened, cut),
    )
    earlier = {e.sector: e.site for e in happened[:cut] if isinstance(e, events.SiteChanged)}
    changed = {*revealed, *(e.sector for e in later if isinstance(e, events.SiteChanged))}
    sites: dict[str, SiteKey | None] = {s: earlier.get(s, before.sites.get(s)) for s in changed}
    return replace(
        after,
        progress=progress,
        owners=owners_at(before, after, happened, cut),
        reserved={},
        sites={sector: site for sector, site in (after.sites | sites).items() if site},
    )


def _artefacts_at(
    before: State, after: State, happened: Sequence[Event], cut: int
) -> tuple[ArtefactInPlay, ...]:
    moves = events.ArtefactLies | events.ArtefactTaken
    later = {event.name for event in happened[cut:] if isinstance(event, moves)}
    last = {event.name: event for event in happened[:cut] if isinstance(event, moves)}
    was = {artefact.id: artefact for artefact in before.progress.artefacts}
    found = []
    for artefact in after.progress.artefacts:
        if artefact.name not in later:
            found.append(artefact)
        elif event := last.get(artefact.name):
            place = getattr(event, "sector", None)
            found.append(replace(artefact, sector=place, carrier=getattr(event, "player", None)))
        elif artefact.id in was:
            found.append(was[artefact.id])
    return tuple(found)
