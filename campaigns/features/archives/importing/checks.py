"""Whether an archive's parts agree, today and at each entry that a rewind could lead back to."""

from collections.abc import Collection, Iterable, Iterator

import msgspec

from campaigns.features.archives.format import Archive, Step
from campaigns.features.archives.importing.reading import check_values, damaged, refused
from campaigns.features.archives.secrecy import public_battle, public_roster, public_seat, retraced
from campaigns.features.archives.selector import missions_named
from campaigns.rules import events
from campaigns.rules.moves import MOST_SIDES, Phase
from campaigns.rules.options import Options
from campaigns.rules.schedule import check_time_zone, stored_schedule
from campaigns.rules.state import NOBODY, Battle, State, seats_in
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS
from missions.catalogue import catalogue, special_rules
from rosters.rules.roster import Roster
from rulekit.words import Words, say

PLAYERS = say("it names a player who has no seat")
SECTORS = say("it names a sector that is not on its map")
NUMBERS = say("its players, battles or lists are wrongly numbered")
RULES = say("its turn or its map does not fit its rules")
TITLES = say("a title is blank or too long")
MODELS = say("it names a model that is not in the list")


def state_of(archive: Archive) -> State:
    """Without any secret that somebody wrote into the file."""
    sectors = archive.sectors.items()
    return State(
        progress=archive.progress,
        clock=archive.clock,
        seats={held.seat.id: public_seat(held.seat) for held in archive.players},
        owners={key: ground.owner for key, ground in sectors if ground.owner},
        reserved={key: ground.reserved_by for key, ground in sectors if ground.reserved_by},
        sites={key: ground.site for key, ground in sectors if ground.site},
        battles={held.battle.id: public_battle(held.battle) for held in archive.battles},
        rosters={(held.player, held.season): public_roster(held.roster) for held in archive.lists},
    )


def checked_steps(archive: Archive, state: State) -> list[Step]:
    """Refuses what is inconsistent. Returns the journal's steps to store, oldest first."""
    _check_parts(archive, state)
    options = archive.campaign.options
    _check_state(archive, state, options, State(), state.seats)
    removed = {
        event.player
        for entry in archive.journal
        for event in entry.events
        if isinstance(event, events.SeatChanged) and event.change == "removed"
    }
    steps, given = [], (msgspec.to_builtins(entry.restore) for entry in archive.journal[::-1])
    try:
        for before, step in retraced(state, given):
            options = step.options or options
            _check_state(archive, before, options, state, {*state.seats, *removed})
            steps.append(step)
            state = before
    except msgspec.ValidationError as fault:
        raise damaged(fault) from None
    return steps[::-1]


def _require(holds: object, otherwise: Words) -> None:
    if not holds:
        raise damaged(otherwise)


def _among(named: Iterable[object], known: Collection[object], otherwise: Words) -> None:
    _require(all(name is None or name in known for name in named), otherwise)


def _check_parts(archive: Archive, state: State) -> None:
    settings = archive.campaign
    check_time_zone(settings.time_zone)
    stored_schedule(settings.schedule, settings.options)
    drawn = {sector.id for sector in archive.map.sectors} if archive.map else set()
    _require(drawn == archive.sectors.keys(), SECTORS)
    for site in sorted({*state.sites.values()} - settings.options.all_site_kinds.keys()):
        raise damaged(say("it has a site of an unknown kind, “%(name)s”", name=site))
    for season in settings.story:
        placed = (artefact.sector for artefact in season.artefacts)
        _among((*season.reveal, *season.sites, *placed), drawn, SECTORS)
    _require(len(archive.players) == len(state.seats) <= settings.capacity, NUMBERS)
    _require(len(archive.battles) == len(state.battles), NUMBERS)
    _require(len(archive.lists) == len(state.rosters), NUMBERS)
    _among(state.seats, range(1, settings.seats_issued + 1), NUMBERS)
    declared = range(1, state.progress.battles_declared + 1)
    _among(state.battles, declared, NUMBERS)
    _among((player for player, _ in state.rosters), state.seats, PLAYERS)
    _require(archive.map or settings.capacity == 2, RULES)
    for player in archive.players:
        known = player.army.colour in COLOURS and player.army.emblem in EMBLEMS
        _require(known, say("an army has an unknown colour or emblem"))
    for held in archive.battles:
        proposer = held.date.proposed_by if held.date else None
        named = (*held.attached_lists, *(photo.player for photo in held.photos), proposer)
        _among((*named, *held.other_stories), held.battle.players, PLAYERS)
        _require(not (held.date and held.date.proposed) or proposer, PLAYERS)
    for number, entry in enumerate(archive.journal, 1):
        first = entry.events[0]
        goes_back = isinstance(first, events.Rewound) and 1 <= first.to < number
        _require(goes_back == (entry.kind == "rewind"), say("a rewind leads nowhere"))
        _among((getattr(event, "battle", None) for event in entry.events), declared, NUMBERS)
    posted = [
        number
        for number, entry in enumerate(archive.journal, 1)
        if isinstance(entry.events[0], events.NewsPosted)
    ]
    _among(settings.news, {*posted}, say("its news is not in its journal"))
    for slug in missions_named(settings, archive.battles) - {*archive.missions, *catalogue()}:
        raise refused(say("This archive needs a mission that is not here: %(name)s.", name=slug))


def _check_state(
    archive: Archive, state: State, options: Options, seen: State, players: Collection[int]
) -> None:
    """Rows that are the very ones in `seen` have been checked already."""
    progress, is_series = state.progress, archive.map is None
    check_values((progress, state.clock))
    _require(1 <= progress.turn <= options.turns and bool(options.series) == is_series, RULES)
    _require(progress.picks_made >= 0 and 0 <= progress.seasons_opened <= 20, RULES)
    _require(0 <= (state.clock.slot or 0) <= 100_000, RULES)
    if is_series:
        _require(len(options.series) == options.turns and options.attrition != "off", RULES)
        _require(progress.phase in (Phase.LOBBY, Phase.COMBAT, Phase.FINISHED), RULES)
    _require(options.has_conquest or progress.phase != Phase.CONQUEST, RULES)
    if progress.phase in (Phase.LOBBY, Phase.SEASON_BREAK, Phase.FINISHED):
        _require(state.clock.wake_at is None, RULES)
    _require(len(set(progress.order)) == len(progress.order) or progress.phase != "conquest", RULES)
    _among(_players_named(state), players, PLAYERS)
    _among(_sectors_named(state), archive.sectors, SECTORS)
    _require(state.owners.keys().isdisjoint(progress.hidden), SECTORS)
    for number, seat in state.seats.items():
        if seat is not seen.seats.get(number):
            check_values(seat)
            counts = [seat.played, seat.won, seat.misses, seat.last_go]
            counts += [seat.unscored_played, seat.unscored_won, *seat.counters.values()]
            _require(seat.id == number and min(counts) >= 0, NUMBERS)
            _require(len(seat.team) <= 80, say("a team’s name is too long"))
            _require(all(0 < len(title) <= 80 for title in seat.titles), TITLES)
            _among(seat.first_pick, archive.sectors, SECTORS)
    for key, roster in state.rosters.items():
        if roster is not seen.rosters.get(key):
            check_values(roster)
            records = (*roster.records, *roster.annulled)
            named = (*roster.commanders, *(record.model for record in records))
            _among(named, range(1, len(roster.models) + 1), MODELS)
            fought = (*records, roster.debrief, roster.annulled_debrief)
            declared = range(1, progress.battles_declared + 1)
            _among((each.battle for each in fought if each), declared, NUMBERS)
    for number, battle in state.battles.items():
        if battle is not seen.battles.get(number):
            check_values(battle)
            _require(battle.id == number, NUMBERS)
            _check_battle(archive, battle)
            if not battle.superseded:
                holders = (battle.captured_from, *(claim.taken_from for claim in battle.claims))
                _among((*battle.players, *battle.helpers, *holders), players, PLAYERS)
                _require(1 <= battle.turn <= progress.turn, RULES)
                _check_armies(battle, state, options.season_of(battle.turn))


def _players_named(state: State) -> Iterator[int | None]:
    progress = state.progress
    yield from (*progress.order, progress.to_move, *progress.acted, *progress.overtaken)
    yield from (*progress.ready, *progress.unready)
    yield from (*progress.winners, *(artefact.carrier for artefact in progress.artefacts))
    yield from {*state.owners.values(), *state.reserved.values()}


def _sectors_named(state: State) -> set[str | None]:
    progress = state.progress
    return {
        *state.owners,
        *state.reserved,
        *state.sites,
        *progress.hidden,
        *(end for border in progress.flipped_borders for end in border),
        *(artefact.sector for artefact in progress.artefacts),
    }


def _check_battle(archive: Archive, battle: Battle) -> None:
    odd = say("battle %(number)s contradicts itself", number=battle.id)
    on_map = archive.map is not None
    _require(len(set(battle.players)) == len(battle.players) > 0, odd)
    _require(bool(battle.lineup) == bool(battle.recorded_at) == (battle.kind == "recorded"), odd)
    _require((battle.support is not None) == (on_map and not battle.lineup), odd)
    has_ground = on_map and battle.kind in ("challenge", "contest")
    _require((battle.target is not None) == has_ground, odd)
    _check_sides(battle, odd)
    _among((claim.sector for claim in battle.claims), archive.sectors, SECTORS)
    _require(battle.report or battle.status not in ("reported", "disputed"), odd)
    if battle.status == "settled":
        _require(battle.result and battle.manner and battle.settled_by, odd)
    _among(
        (battle.report.by if battle.report else None, battle.carry_asked_by), battle.players, odd
    )
    _require(battle.mission in archive.missions or battle.mission in catalogue(), odd)
    _among(battle.special_rules, special_rules(), odd)
    _among((battle.source, battle.target, battle.captured), archive.sectors, SECTORS)
    for side in (battle.support.attacker, battle.support.defender) if battle.support else ():
        counted = (sector for item in side.items for sector in item.sectors)
        _among((*side.front, *counted), archive.sectors, SECTORS)


def _check_sides(battle: Battle, odd: Words) -> None:
    sides, word = len(battle.parties), battle.report
    _require(2 <= sides <= MOST_SIDES and all(battle.parties), odd)
    firsts = tuple(next(iter(seats_in(party)), NOBODY) for party in battle.parties[:2])
    _require(firsts == battle.sides, odd)
    _require(
        not battle.lineup or (battle.at_once and battle.status not in ("open", "carried")), odd
    )
    _among((battle.won_by, word and word.winner), range(sides), odd)
    for points in (battle.victory_points, word.victory_points if word else None):
        _require(points is None or len(points) == sides, odd)
    _require(all(len(purse.paid) == len(battle.players) for purse in battle.purses), odd)
    named = (n for claim in battle.claims for n in (claim.player, claim.cost))
    _among((*named, *battle.no_land, *battle.no_score), battle.players, odd)


def _check_armies(battle: Battle, state: State, season: int) -> None:
    for player, own in zip(battle.sides, battle.preparations or (), strict=False):
        models = state.rosters.get((player, season), Roster()).models
        named = (*own.army, own.leader, own.barred, *(own.maintained or ()))
        _among((*named, *(roll.model for roll in own.rolls)), range(1, len(models) + 1), MODELS)
