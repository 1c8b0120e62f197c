"""An open auction for cutting the enemy's supplies, whose loser fights hungry."""

from msgspec.structs import replace

from missions.rules.adlg.armies import MOST_UNITS, Battle
from missions.rules.adlg.battle import BattleTracker, pay_bid, require_armies
from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, other
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say, say_many

FIRST_RECOVERY = 2


class Supplies(Battle, frozen=True, kw_only=True):
    # None until the first entry of the auction, and after its last.
    to_bid: Side | None = None
    high_bid: int = 0
    opener_passed: bool = False
    hungry: Side | None = None
    # None until the hungry side has counted its mediocre units.
    hits: int | None = None


class Logistics(BattleTracker[Supplies]):
    state_type = Supplies

    @action()
    def draw_lots(self, state: Supplies, tap: Tap) -> Supplies:
        require_armies(state)
        if not _lots_owed(state):
            rule = say("Lots are drawn once, and only between equal initiatives.")
            raise Illegal("no_lots", rule)
        opener = SIDES[tap.roll(2, "opener") - 1]
        tap.log(say("The lot falls to %(side)s, who must open the bidding.", side=opener))
        return replace(state, to_bid=opener)

    @action(Field("bid", say("Losses that you accept"), least=1), sided=True)
    def bid(self, state: Supplies, tap: Tap) -> Supplies:
        _require_bidder(state, tap.side)
        bid, threshold = tap.values["bid"], state.army(tap.side).threshold
        if bid <= state.high_bid:
            rule = say("A bid must beat the last one, which was %(bid)s.", bid=state.high_bid)
            raise Illegal("bid_too_low", rule)
        if bid >= threshold:
            rule = say("A bid must stay below the army’s threshold of %(most)s.", most=threshold)
            raise Illegal("bid_over_cap", rule)
        tap.log(say("%(side)s bid %(bid)s.", side=tap.side, bid=bid))
        return replace(state, high_bid=bid, to_bid=other(tap.side))

    @action(sided=True, about=lambda state, side: state.high_bid)
    def give_way(self, state: Supplies, tap: Tap) -> Supplies:
        _require_bidder(state, tap.side)
        tap.log(say("%(side)s passed.", side=tap.side))
        if state.high_bid:
            state = replace(state, to_bid=None, hungry=tap.side)
            return pay_bid(state, tap, other(tap.side), state.high_bid)
        if not state.opener_passed:
            return replace(state, to_bid=other(tap.side), opener_passed=True)
        tap.log(_no_bid())
        return replace(state, to_bid=None)

    @action(Field("units", say("Units that were already mediocre"), most=MOST_UNITS), sided=True)
    def count_mediocre(self, state: Supplies, tap: Tap) -> Supplies:
        if tap.side != state.hungry or state.hits is not None:
            rule = say("Only the loser of the bidding counts its mediocre units, and only once.")
            raise Illegal("no_count_owed", rule)
        hits = (tap.values["units"] + 1) // 2
        tap.log(_hits(tap.side, hits))
        return replace(state, hits=hits)

    @action(sided=True)
    def hit_recovered(self, state: Supplies, tap: Tap) -> Supplies:
        if tap.side != state.hungry or not state.hits:
            raise Illegal("no_hits", say("This army has no starting hit left."))
        if state.turn < FIRST_RECOVERY:
            raise Illegal("too_early", say("Starting hits can be recovered from turn 2."))
        tap.log(say("%(side)s recovered a starting hit.", side=tap.side))
        return replace(state, hits=state.hits - 1)

    def preparation(self, state: Supplies, secrets_of: Side | None) -> Board | None:
        if _lots_owed(state):
            lots = Button("draw_lots", say("Draw lots to open the bidding"), main=True)
            panels = (*self.armies(state), Panel(buttons=(lots,)))
            return Board(say("The initiatives are equal"), panels)
        if bidder := _bidder(state):
            auction = Panel(
                notes=(say("The winner takes its bid as losses. The loser fights hungry."),),
            )
            sides = (
                replace(panel, buttons=_bids(state, bidder)) if panel.side == bidder else panel
                for panel in self.armies(state)
            )
            headline = (
                say("%(side)s to beat %(bid)s", side=bidder, bid=state.high_bid)
                if state.high_bid
                else say("%(side)s to bid", side=bidder)
            )
            return Board(headline, (*sides, auction))
        if state.hungry and state.hits is None:
            count = Button(
                "count_mediocre",
                say("Count the mediocre units"),
                state.hungry,
                hint=say("Half of them, rounded up, start with a hit"),
                main=True,
            )
            panels = (*self.armies(state), Panel(notes=(_hunger(state.hungry),), buttons=(count,)))
            return Board(say("%(side)s must go hungry", side=state.hungry), panels)
        return None

    def scenario_panel(self, state: Supplies) -> Panel:
        if not state.hungry:
            return Panel(notes=(_no_bid(),))
        if state.hits and not state.turn:
            return Panel(notes=(_hunger(state.hungry), _hits(state.hungry, state.hits)))
        return Panel(notes=(_hunger(state.hungry),))

    def side_figures(self, state: Supplies, side: Side) -> tuple[Figure, ...]:
        if side != state.hungry:
            return ()
        return (Figure(say("Starting hits"), state.hits or 0),)

    def side_buttons(self, state: Supplies, side: Side) -> tuple[Button, ...]:
        if side != state.hungry:
            return ()
        idle = not state.hits or state.turn < FIRST_RECOVERY
        return (Button("hit_recovered", say("Starting hit rallied"), side, idle=idle),)


def _unopened(state: Supplies) -> bool:
    return not (state.to_bid or state.high_bid or state.opener_passed)


def _lots_owed(state: Supplies) -> bool:
    return _unopened(state) and state.a.initiative == state.b.initiative


def _bidder(state: Supplies) -> Side | None:
    if _unopened(state):
        return "a" if state.a.initiative < state.b.initiative else "b"
    return state.to_bid


def _require_bidder(state: Supplies, side: Side) -> None:
    require_armies(state)
    if _lots_owed(state):
        raise Illegal("lots_owed", say("The initiatives are equal: draw lots to open the bidding."))
    bidder = _bidder(state)
    if bidder is None:
        raise Illegal("bidding_over", say("The bidding is over."))
    if side != bidder:
        rule = say("The sides bid in turn. Next: %(side)s.", side=bidder)
        raise Illegal("not_your_bid", rule)


def _bids(state: Supplies, side: Side) -> tuple[Button, ...]:
    least, most = state.high_bid + 1, state.army(side).threshold - 1
    buttons = []
    if least <= most:
        buttons.append(
            Button("bid", say("Bid %(bid)s", bid=least), side, {"bid": least}, main=True)
        )
    if least < most:
        hint = say("Up to %(most)s", most=most)
        buttons.append(
            Button("bid", say("Bid more"), side, suggested={"bid": least + 1}, hint=hint)
        )
    return (*buttons, Button("give_way", say("Pass"), side))


def _hunger(side: Side) -> Words:
    return say(
        "%(side)s must go hungry: elite fight as ordinary, and ordinary as mediocre.", side=side
    )


def _hits(side: Side, hits: int) -> Words:
    return say_many(
        "%(side)s put a hit on %(count)s mediocre unit, recoverable from turn 2.",
        "%(side)s put a hit on %(count)s mediocre units, recoverable from turn 2.",
        hits,
        side=side,
    )


def _no_bid() -> Words:
    return say("Nobody bid, so this is a normal game.")
