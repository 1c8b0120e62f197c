"""Who should hear what, of one change. It reads only public events and public state."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.notices import facts
from campaigns.notices.duties import has_to_prepare
from campaigns.notices.facts import Fact
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.rules.state import State

Told = Iterator[tuple[int, Fact]]

# Each of these hands out a fresh go, even to the player who had the last one.
NEW_GO = events.ConquestOpened | events.Deployed | events.Resumed | events.Rewound
NEW_BATTLES = events.CombatOpened | events.SeriesBattleOpened | events.Rewound


def for_players(old: State, outcome: Outcome) -> dict[int, list[Fact]]:
    """In reading order: how things ended, then what to do next."""
    told = defaultdict(list)
    for source in (_endings(outcome), _challenges_and_reports(outcome), _next(old, outcome)):
        for player, fact in source:
            told[player].append(fact)
    return told


def for_organisers(outcome: Outcome) -> list[Fact]:
    told: list[Fact] = []
    for event in outcome.events:
        match event:
            case events.Disputed():
                told.append(facts.DisputeToRule(event.battle, event.player, event.reason))
            case events.SeasonEnded() if outcome.state.progress.phase == Phase.SEASON_BREAK:
                told.append(facts.SeasonBreak(event.season))
            case events.Paused(short_handed=True):
                told.append(facts.ShortHanded())
            case events.ClosedLate():
                told.append(facts.LateClose(event.due))
    return told


def _endings(outcome: Outcome) -> Told:
    state, start = outcome.state, 0
    ends = [n for n, event in enumerate(outcome.events) if isinstance(event, events.TurnEnded)]
    for index, event in enumerate(outcome.events):
        if isinstance(event, events.TurnEnded):
            yield from _turn(state, event.turn, outcome.events[start:index], index == ends[-1])
            start = index
        elif isinstance(event, events.Finished):
            for player, seat in state.seats.items():
                if not seat.withdrawn:
                    yield player, facts.CampaignOver(event.winners)


def _turn(state: State, turn: int, happened: list[Event], is_latest: bool) -> Told:
    gained, lost, fought = defaultdict(list), defaultdict(list), defaultdict(list)
    for event in happened:
        if isinstance(event, events.Captured):
            gained[event.player].append(event.sector)
            lost[event.loser].append(event.sector)
    for battle in state.battles.values():
        if battle.turn == turn and battle.result and not battle.superseded:
            for side in battle.sides:
                fought[side].append(
                    facts.Fought(battle.sides, battle.result, battle.manner or "played")
                )
    missed = {e.player for e in happened if isinstance(e, events.TurnMissed)}
    wiped_out = {e.player for e in happened if isinstance(e, events.WipedOut)}
    dormant = {e.player for e in happened if isinstance(e, events.WentDormant) and not e.withdrew}
    holders = list(state.owners.values())
    for player, seat in state.seats.items():
        if seat.withdrawn or (seat.dormant and player not in dormant and player not in lost):
            continue
        outcome = facts.TurnOutcome(
            turn=turn,
            battles=tuple(fought[player]),
            gained=tuple(gained.get(player, ())),
            lost=tuple(lost.get(player, ())),
            sectors=holders.count(player) if holders and is_latest else None,
            missed=player in missed,
            wiped_out=player in wiped_out,
            dormant=player in dormant,
        )
        yield player, outcome


def _challenges_and_reports(outcome: Outcome) -> Told:
    for event in outcome.events:
        if isinstance(event, events.Challenged) and event.chosen == "paired":
            sides = (event.player, event.opponent)
            for side in sides:
                yield side, facts.Paired(event.battle, sides, event.target)
        elif isinstance(event, events.Challenged):
            yield event.opponent, facts.UnderAttack(event.battle, event.player, event.target)
        elif isinstance(event, events.Reported):
            battle = outcome.state.battles[event.battle]
            if battle.status == "reported":
                report = facts.ReportToConfirm(
                    battle.id, event.player, event.sides, event.result, event.forfeit
                )
                yield battle.opponent_of(event.player), report


def _next(old: State, outcome: Outcome) -> Told:
    progress, clock = outcome.state.progress, outcome.state.clock
    if clock.paused_at:
        return
    if progress.to_move and (
        progress.to_move != old.progress.to_move
        or any(isinstance(event, NEW_GO) for event in outcome.events)
    ):
        until = clock.go_deadline or clock.deadline
        yield progress.to_move, facts.YourGo(progress.turn, progress.phase, until)
    if progress.phase != Phase.COMBAT:
        return
    opened = any(isinstance(event, NEW_BATTLES) for event in outcome.events)
    for battle in outcome.state.battles.values():
        if battle.turn != progress.turn or battle.status != "open" or battle.superseded:
            continue
        for side in battle.sides:
            prepare = has_to_prepare(battle, side)
            was = old.battles.get(battle.id, battle).preparation_of(side)
            if opened or (prepare and was and was.step == "wait"):
                opponent = battle.opponent_of(side)
                yield side, facts.BattleAhead(battle.id, opponent, prepare, clock.deadline)
