"""Sealed bids for the night march, then the armies deploy corps by corps."""

from msgspec import Struct
from msgspec.structs import replace

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, pay_bid, require_armies
from missions.rules.board import SIDES, Board, Button, Field, Panel, Side, other
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say

STEPS = 6


class Bid(Struct, frozen=True):
    points: int
    initiative: int


class Dawn(Battle, frozen=True, kw_only=True):
    bids: dict[Side, int] = {}
    attacker: Side | None = None
    deployed: int = 0

    @property
    def revealed(self) -> bool:
        return len(self.bids) == len(SIDES)


def highest_bid(threshold: int) -> int:
    return threshold // 2


def check_bid(bid: int, threshold: int) -> None:
    if bid > highest_bid(threshold):
        rule = say(
            "A bid is at most half the army’s threshold, rounded down: %(most)s.",
            most=highest_bid(threshold),
        )
        raise Illegal("bid_over_cap", rule)


def who_attacks(a: Bid, b: Bid) -> Side | None:
    if a == b:
        return None
    return "a" if (a.points, a.initiative) > (b.points, b.initiative) else "b"


class DawnAttack(BattleTracker[Dawn]):
    state_type = Dawn

    @action(Field("bid", say("Losses that you accept")), sealed=True)
    def bid(self, state: Dawn, tap: Tap) -> Dawn:
        require_armies(state)
        if tap.side in state.bids:
            raise Illegal("already_bid", say("Each side bids once."))
        check_bid(tap.values["bid"], state.army(tap.side).threshold)
        state = replace(state, bids={**state.bids, tap.side: tap.values["bid"]})
        tap.log(say("%(side)s sealed a bid.", side=tap.side))
        return _reveal(state, tap) if state.revealed else state

    @action(sided=True, about=lambda state, side: state.deployed)
    def deploy(self, state: Dawn, tap: Tap) -> Dawn:
        if not state.attacker or state.deployed == STEPS:
            raise Illegal("nothing_to_deploy", say("No corps is waiting to deploy."))
        side, step = _steps(state.attacker)[state.deployed]
        if tap.side != side:
            rule = say("The sides deploy in turn. Next: %(side)s.", side=side)
            raise Illegal("not_your_step", rule)
        tap.log(say("Deployed. %(step)s.", step=step))
        return replace(state, deployed=state.deployed + 1)

    def first_player(self, state: Dawn) -> Side | None:
        return state.attacker

    def preparation(self, state: Dawn, secrets_of: Side | None) -> Board | None:
        if not state.revealed:
            rule = say("The higher bid attacks, and takes that many points as losses.")
            sides = (self._bidding(state, side, secrets_of) for side in SIDES)
            return Board(say("Bid in secret for the attack"), (*sides, Panel(notes=(rule,))))
        if not state.attacker or state.deployed == STEPS:
            return None
        steps = _steps(state.attacker)
        side = steps[state.deployed][0]
        where = (
            say("Anywhere more than 4 UD from enemy troops and 3 UD from ambushes.")
            if side == state.attacker
            else say("In the deployment zone, more than 4 UD from enemy troops.")
        )
        done = Button("deploy", say("%(side)s: deployment done", side=side), side, main=True)
        panel = Panel(
            say("Deployment"),
            notes=(_bids(state),),
            checklist=tuple((step, n < state.deployed) for n, (_, step) in enumerate(steps)),
            buttons=(replace(done, hint=where),),
        )
        return Board(say("Attacker: %(side)s", side=state.attacker), (*self.armies(state), panel))

    def scenario_panel(self, state: Dawn) -> Panel | None:
        if state.turn:
            return None
        return Panel(notes=(_bids(state),) if state.attacker else (_bids(state), _cancelled()))

    def _bidding(self, state: Dawn, side: Side, secrets_of: Side | None) -> Panel:
        panel = self.army_panel(state, side)
        if side not in state.bids:
            hint = say("0 to %(most)s", most=highest_bid(state.army(side).threshold))
            button = Button("bid", say("Seal a bid"), side, hint=hint, main=True)
            return replace(panel, buttons=(button,))
        if side == secrets_of:
            return replace(panel, notes=(say("Your sealed bid: %(bid)s", bid=state.bids[side]),))
        return replace(panel, notes=(say("Bid sealed"),))


def _reveal(state: Dawn, tap: Tap) -> Dawn:
    tap.disclosed = True
    tap.log(_bids(state))
    attacker = who_attacks(*(Bid(state.bids[side], state.army(side).initiative) for side in SIDES))
    if attacker is None:
        tap.log(_cancelled())
        return state
    if state.bids["a"] == state.bids["b"]:
        tap.log(say("The tie goes to the higher initiative."))
    return pay_bid(replace(state, attacker=attacker), tap, attacker, state.bids[attacker])


def _bids(state: Dawn) -> Words:
    return say(
        "%(side)s bid %(a)s, and %(rival)s bid %(b)s.",
        side="a",
        rival="b",
        a=state.bids["a"],
        b=state.bids["b"],
    )


def _cancelled() -> Words:
    return say("Bids and initiatives are equal: there is no dawn attack. Play a normal game.")


def _steps(attacker: Side) -> tuple[tuple[Side, Words], ...]:
    defender = other(attacker)
    return (
        (defender, say("%(side)s: ambushes, one corps, and any other troops", side=defender)),
        (attacker, say("%(side)s: first corps", side=attacker)),
        (defender, say("%(side)s: all of the second corps", side=defender)),
        (attacker, say("%(side)s: second corps", side=attacker)),
        (defender, say("%(side)s: all of the third corps", side=defender)),
        (attacker, say("%(side)s: third corps", side=attacker)),
    )
