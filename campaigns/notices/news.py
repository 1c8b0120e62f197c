"""Who should hear what, of one change. It reads only public events and public state."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaigns.notices import facts
from campaigns.notices.duties import has_to_prepare
from campaigns.notices.facts import Fact
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle, State, seats_in

Told = Iterator[tuple[int, Fact]]

# Each of these hands out a fresh go, even to the player who had the last one.
NEW_GO = events.ConquestOpened | events.Deployed | events.Resumed | events.Rewound
NEW_BATTLES = events.CombatOpened | events.SeriesBattleOpened | events.Rewound


def for_players(old: State, outcome: Outcome, mover: int | None = None) -> dict[int, list[Fact]]:
    """In reading order: how things ended, then what to do next."""
    told = defaultdict(list)
    at_once = ((player, fact) for player, fact in _at_once(outcome) if player != mover)
    sources = (_endings(outcome), at_once, _challenges_and_reports(outcome), _next(old, outcome))
    for source in sources:
        for player, fact in source:
            told[player].append(fact)
    return told


def for_organisers(outcome: Outcome) -> list[Fact]:
    told: list[Fact] = []
    for event in outcome.events:
        match event:
            case events.Disputed():
                told.append(facts.DisputeToRule(event.battle, event.player, event.reason))
            case events.GameRecorded() if _needs_a_word(outcome.state, event.battle):
                told.append(facts.GameToRule(event.battle, event.lineup))
            case events.SeasonEnded() if outcome.state.progress.phase == Phase.SEASON_BREAK:
                told.append(facts.SeasonBreak(event.season))
            case events.Paused(short_handed=True):
                told.append(facts.ShortHanded())
            case events.ClosedLate():
                told.append(facts.LateClose(event.due))
    return told


def _needs_a_word(state: State, number: int) -> bool:
    battle = state.battles[number]
    return battle.status == "reported" and all(state.seats[p].dormant for p in battle.awaited)


def _fought(battle: Battle) -> facts.Fought:
    assert battle.result
    manner = battle.manner or "played"
    return facts.Fought(
        battle.sides, battle.result, manner, battle.lineup, battle.won_by, battle.major
    )


def _at_once(outcome: Outcome) -> Told:
    """What happens in mid-turn. The end of a turn tells its own."""
    state, happened = outcome.state, outcome.events
    ends = [n for n, event in enumerate(happened) if isinstance(event, events.TurnEnded)]
    for event in happened[ends[-1] if ends else 0 :]:
        match event:
            case events.Settled() if state.battles[event.battle].at_once:
                battle = state.battles[event.battle]
                for player in battle.players:
                    yield player, facts.BattleOver(battle.id, _fought(battle))
            case events.CalledOff():
                for player in seats_in(*event.lineup):
                    yield player, facts.BattleOff(event.battle, event.lineup, event.player)
            case events.Claimed() | events.Captured() if event.loser:
                yield event.loser, facts.LandLost(event.sector, event.player)
    live = (battle for battle in state.battles.values() if not battle.superseded)
    unspent = Counter(c.player for battle in live for c in battle.claims if c.sector is None)
    for player in dict.fromkeys(e.player for e in happened if isinstance(e, events.ClaimsEarned)):
        if unspent[player]:
            yield player, facts.ClaimsToSpend(unspent[player])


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
                    yield player, facts.CampaignOver(event.winners, event.teams)


def _turn(state: State, turn: int, happened: list[Event], is_latest: bool) -> Told:
    gained, lost, fought = defaultdict(list), defaultdict(list), defaultdict(list)
    for event in happened:
        if isinstance(event, events.Captured | events.Claimed | events.ContestWon):
            gained[event.player].append(event.sector)
            if loser := getattr(event, "loser", None):
                lost[loser].append(event.sector)
    settled_now = {event.battle for event in happened if isinstance(event, events.Settled)}
    for battle in state.battles.values():
        of_this_turn = battle.turn == turn or (battle.lineup and battle.id in settled_now)
        if of_this_turn and battle.result and not (battle.superseded or battle.was_called_off):
            for side in battle.players:
                fought[side].append(_fought(battle))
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
        elif isinstance(event, events.FriendlyPaired):
            for side in event.sides:
                yield side, facts.Paired(event.battle, event.sides, None)
        elif isinstance(event, events.Contested):
            yield event.player, facts.Contest(event.battle, event.opponent, event.target)
            yield event.opponent, facts.Contest(event.battle, event.player, event.target)
        elif isinstance(event, events.Reported):
            battle = outcome.state.battles[event.battle]
            said = (event.result, event.forfeit, event.lineup, event.winner, event.major)
            report = facts.ReportToConfirm(
                battle.id, event.player, event.sides, *said, event.victory_points
            )
            for rival in battle.awaited:
                # A dormant player cannot answer a recorded game.
                if not (battle.lineup and outcome.state.seats[rival].dormant):
                    yield rival, report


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
    if any(isinstance(event, NEW_GO) for event in outcome.events):
        for player in progress.unready:
            yield player, facts.OrdersWanted(progress.turn, clock.deadline)
    if progress.phase != Phase.COMBAT:
        return
    if any(isinstance(event, events.TurnOpened) for event in outcome.events):
        for player, seat in outcome.state.seats.items():
            if not (seat.dormant or progress.turn in seat.away):
                yield player, facts.OpenTurn(progress.turn, clock.deadline)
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
