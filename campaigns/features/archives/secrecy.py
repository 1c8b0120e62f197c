"""The public part of a campaign's state, now and at every entry. Only what is listed here goes."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.features.archives.format import Ground, Values
from campaigns.rules.state import Battle, Seat, State
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster

SEAT = (
    *("id", "team", "alert", "played", "won", "victory_points", "first_pick", "awarded"),
    *("dormant", "withdrawn", "misses", "away", "last_go", "unscored_played", "unscored_won"),
    *("counters", "titles"),
)
BATTLE = (
    *("id", "turn", "attacker", "defender", "source", "target", "support", "effects", "status"),
    *("report", "dispute", "result", "manner", "settled_by", "ruling", "mission", "special_rules"),
    *("helpers", "artefacts", "carry_asked_by", "carried", "captured", "artefact_seized"),
    *("superseded", "kind", "lineup", "recorded_at", "at_once", "applied", "major", "won_by"),
    *("victory_points", "no_land", "no_score", "captured_from", "claims", "claims_until"),
    *("land_rules", "purses"),
)
PREPARATION = (
    *("size", "step", "action_points", "spent", "maintained", "rolls", "new_commander"),
    *("revealed", "to_roll", "strategos", "barred", "fought", "called_retreat", "ruled_score"),
    *("baggage_use", "annulled_rolls"),
)


def picked(source: object, names: Iterable[str]) -> Values:
    return {name: getattr(source, name) for name in names}


def public_seat(seat: Seat) -> Seat:
    return Seat(**picked(seat, SEAT))


def public_roster(roster: Roster) -> Roster:
    return roster if roster.frozen else Roster()


def public_battle(battle: Battle) -> Battle:
    both = battle.preparations
    shown = both and (_public_preparation(both[0]), _public_preparation(both[1]))
    return Battle(**picked(battle, BATTLE), preparations=shown)


def _public_preparation(own: Preparation) -> Preparation:
    """A side whose plan or army stays behind is asked for it again."""
    shown = Preparation(**picked(own, PREPARATION))
    if own.revealed:
        shown = replace(shown, plan=own.plan)
    elif own.plan is not None and own.step == "wait":
        shown = replace(shown, step="plan")
    if own.final and own.fought:
        return replace(shown, army=own.army, leader=own.leader, final=True)
    return replace(shown, step="army") if own.step == "ready" else shown


def ground(state: State, key: str) -> Ground:
    return Ground(state.owners.get(key), state.reserved.get(key), state.sites.get(key))
