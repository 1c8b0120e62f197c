"""Who should hear what, of one change."""

from collections import Counter, defaultdict

from campaigns.notices import facts, upsets
from campaigns.notices.duties import has_to_prepare
from campaigns.notices.facts import Fact
from campaigns.notices.upsets import Told
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.hindsight import owners_at
from campaigns.rules.moves import Phase
from campaigns.rules.state import State, seats_in

# Each of these hands out a fresh go, even to the player who had the last one.
NEW_GO = events.ConquestOpened | events.Deployed | events.Resumed
NEW_BATTLES = events.CombatOpened | events.SeriesBattleOpened


def for_players(old: State, outcome: Outcome, mover: int | None = None) -> dict[int, list[Fact]]:
    """In reading order: how things ended, then what to do next."""
    told = defaultdict(list)
    at_once = ((player, fact) for player, fact in _at_once(outcome) if player != mover)
    # An order that is played as it is left needs no notice.
    orders = (
        (player, fact)
        for player, fact in upsets.own_orders(old, outcome)
        if player != mover or old.seats[player].plan
    )
    sources = (
        upsets.corrections(old, outcome),
        _endings(old, outcome),
        at_once,
        orders,
        upsets.disputes_and_seats(outcome),
        _counters_and_titles(outcome, mover),
        _challenges_and_reports(outcome),
        _next(old, outcome),
    )
    for source in sources:
        for player, fact in source:
            told[player].append(fact)
    return told


def for_organisers(outcome: Outcome) -> list[Fact]:
    told: list[Fact] = []
    has_started = outcome.state.progress.phase != Phase.LOBBY
    for event in outcome.events:
        match event:
            case events.Disputed():
                told.append(facts.DisputeToRule(event.battle, event.player, event.reason))
            case events.GameRecorded() if _needs_a_word(outcome.state, event.battle):
                told.append(facts.GameToRule(event.battle, event.lineup))
            case events.SeasonEnded() if outcome.state.progress.phase == Phase.SEASON_BREAK:
                told.append(facts.SeasonBreak(event.season))
            case events.SeatChanged(change="claimed" | "vacated") if has_started:
                told.append(facts.SeatChangedHands(event.player, event.change == "vacated"))
            case events.Paused(short_handed=True):
                told.append(facts.ShortHanded())
            case events.ClosedLate():
                told.append(facts.LateClose(event.due))
    return told


def _counters_and_titles(outcome: Outcome, mover: int | None) -> Told:
    for event in outcome.events:
        if isinstance(event, events.TitleGiven | events.TitleTakenBack):
            yield event.player, facts.TitleChanged(event)
        elif isinstance(event, events.CounterAdjusted) and mover is None:
            yield event.gains[0].player, facts.CounterChanged(event)


def _needs_a_word(state: State, number: int) -> bool:
    battle = state.battles[number]
    return battle.status == "reported" and all(state.seats[p].dormant for p in battle.awaited)


def _at_once(outcome: Outcome) -> Told:
    """What happens in mid-turn. The end of a turn tells its own."""
    state, happened = outcome.state, outcome.events
    ends = [n for n, event in enumerate(happened) if isinstance(event, events.TurnEnded)]
    for event in happened[ends[-1] if ends else 0 :]:
        match event:
            case events.Settled() if state.battles[event.battle].at_once and event.by != "ruling":
                battle = state.battles[event.battle]
                for player in battle.players:
                    yield player, facts.BattleOver(battle.id, facts.fought(battle))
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


def _endings(old: State, outcome: Outcome) -> Told:
    state, start = outcome.state, 0
    for index, event in enumerate(outcome.events):
        if isinstance(event, events.TurnEnded):
            holders = list(owners_at(old, state, outcome.events, index).values())
            yield from _turn(state, event.turn, outcome.events[start:index], holders)
            start = index
        elif isinstance(event, events.Finished):
            for player, seat in state.seats.items():
                if not seat.withdrawn:
                    yield player, facts.CampaignOver(event.winners, event.teams)


def _turn(state: State, turn: int, happened: list[Event], holders: list[int]) -> Told:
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
                fought[side].append(facts.fought(battle))
    missed = {e.player for e in happened if isinstance(e, events.TurnMissed)}
    wiped_out = {e.player for e in happened if isinstance(e, events.WipedOut)}
    dormant = {e.player for e in happened if isinstance(e, events.WentDormant) and not e.withdrew}
    for player, seat in state.seats.items():
        if seat.withdrawn or (seat.dormant and player not in dormant and player not in lost):
            continue
        outcome = facts.TurnOutcome(
            turn=turn,
            battles=tuple(fought[player]),
            gained=tuple(gained.get(player, ())),
            lost=tuple(lost.get(player, ())),
            sectors=holders.count(player) if holders else None,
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


def _stage(state: State) -> object:
    return state.progress.turn, state.progress.phase, state.clock.deadline


def _next(old: State, outcome: Outcome) -> Told:
    progress, clock = outcome.state.progress, outcome.state.clock
    if clock.paused_at:
        return
    # After a rewind, nobody is told again what they already had to do.
    is_rewind = any(isinstance(event, events.Rewound) for event in outcome.events)
    moved_back = is_rewind and _stage(old) != _stage(outcome.state)
    is_fresh = moved_back or any(isinstance(event, NEW_GO) for event in outcome.events)
    if progress.to_move and (is_fresh or progress.to_move != old.progress.to_move):
        until = clock.go_deadline or clock.deadline
        yield progress.to_move, facts.YourGo(progress.turn, progress.phase, until)
    for player in progress.unready:
        if is_fresh or (is_rewind and player not in old.progress.unready):
            yield player, facts.OrdersWanted(progress.turn, clock.deadline)
    if progress.phase != Phase.COMBAT:
        return
    if any(isinstance(event, events.TurnOpened) for event in outcome.events):
        for player, seat in outcome.state.seats.items():
            if not (seat.dormant or progress.turn in seat.away):
                yield player, facts.OpenTurn(progress.turn, clock.deadline)
    opened = moved_back or any(isinstance(event, NEW_BATTLES) for event in outcome.events)
    for battle in outcome.state.battles.values():
        if battle.turn != progress.turn or battle.status != "open" or battle.superseded:
            continue
        for side in battle.sides:
            prepare = has_to_prepare(battle, side)
            before = old.battles.get(battle.id, battle)
            was = before.preparation_of(side)
            reopened = is_rewind and (before.status != "open" or before.superseded)
            if opened or reopened or (prepare and was and was.step == "wait"):
                opponent = battle.opponent_of(side)
                yield side, facts.BattleAhead(battle.id, opponent, prepare, clock.deadline)
