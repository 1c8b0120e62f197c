"""The position after deployment and after each turn, worked out once from the journal."""

import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

import msgspec
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import JournalEntry
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.standings import points
from campaigns.rules.state import State
from campaigns.selectors.past import Values, as_it_ended, restored
from campaigns.selectors.situation import Situation, setup_for
from web.keeping import if_kept, keep

Moment = Literal["deployment", "turn", "today", "end"]
BEFORE_PLAY = (Phase.LOBBY, Phase.DEPLOYMENT)


class Land(Struct, frozen=True):
    """What a past map is drawn from. Names and colours are today's, so none is here."""

    owners: dict[str, int]
    sites: dict[str, str]
    teams: dict[int, str]
    hidden: tuple[str, ...]
    flipped_borders: tuple[tuple[str, str], ...]
    options: Options


class Mark(NamedTuple):
    moment: Moment
    turn: int
    points: dict[int, int]
    # Packed, since a page draws only one.
    land: bytes

    def unpacked(self) -> Land:
        return msgspec.json.decode(zlib.decompress(self.land), type=Land)


def marks(situation: Situation) -> list[Mark]:
    """Oldest first. Only a rewind changes one, so otherwise only newer entries are read."""
    campaign = situation.campaign
    name = f"marks:{campaign.pk}"
    stamp = campaign.created_at.timestamp(), campaign.map_digest, tuple(situation.players)
    version, known = if_kept(name, stamp) or (0, [])
    if version == campaign.version:
        return known
    is_behind = campaign.version < version
    entries = [] if is_behind else _turning_points(situation, version)
    if is_behind or (version and any(entry.kind == "rewind" for entry in entries)):
        known, entries = [], _turning_points(situation, 0)
    found = [*known, *reversed(list(_marks_at(situation, entries)))]
    if entries and not is_behind:
        keep(name, stamp, (campaign.version, found))
    return found


def _turning_points(situation: Situation, after: int) -> list[JournalEntry]:
    """Newest first: the rewinds, and the entries that still stand and may have ended something."""
    campaign, found = situation.campaign, []
    ending = Q(events__icontains="turn_ended") | Q(phase__in=BEFORE_PLAY)
    newer = campaign.journal.filter(number__gt=after, number__lte=campaign.version)
    for entry in newer.filter(Q(kind="rewind") | Q(ending, superseded=False)):
        found.append(entry)
        if _ends_deployment(entry):
            break
    return found


def _ends_deployment(entry: JournalEntry) -> bool:
    return entry.phase in BEFORE_PLAY and entry.kind != "rewind"


def _ended_by(entry: JournalEntry) -> list[tuple[Moment, int]]:
    """Newest first."""
    events = [] if entry.superseded else entry.events[::-1]
    turns: list[tuple[Moment, int]] = [
        ("turn", event["turn"]) for event in events if event["type"] == "turn_ended"
    ]
    return [*turns, ("deployment", entry.turn)] if _ends_deployment(entry) else turns


def _marks_at(situation: Situation, entries: list[JournalEntry]) -> Iterator[Mark]:
    """Newest first."""
    campaign, marked = situation.campaign, {e.number: e for e in entries if _ended_by(e)}
    if not marked:
        return
    state, options = replace(situation.state, battles={}, rosters={}), campaign.options
    steps: list[Values] = []
    # Superseded entries are stepped over too: a rewind's own step leads back into them.
    since = campaign.journal.filter(number__gte=min(marked), number__lte=campaign.version)
    for number, text in since.values_list("number", Cast("restore", TextField())).iterator(500):
        if entry := marked.get(number):
            state, steps = restored(state, steps), []
            for moment, turn in _ended_by(entry):
                ended = as_it_ended(state, entry, turn if moment == "turn" else None)
                yield _mark(situation, moment, turn, ended, msgspec.convert(options, Options))
        steps.append(msgspec.json.decode(text))
        options = steps[-1].get("options", options)


def _mark(present: Situation, moment: Moment, turn: int, then: State, options: Options) -> Mark:
    game = Game(setup_for(present.campaign, options, then.progress), then, present.game.now)
    land = Land(
        owners=game.owners,
        sites=game.sites,
        teams={number: seat.team for number, seat in game.seats.items()},
        hidden=then.progress.hidden,
        flipped_borders=then.progress.flipped_borders,
        options=options,
    )
    packed = zlib.compress(msgspec.json.encode(land), 1)
    return Mark(moment, turn, {number: points(game, number) for number in game.seats}, packed)
