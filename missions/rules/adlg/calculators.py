"""Two of the scenarios' sums, worked out with no table open."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from missions.rules.adlg.armies import MOST_INITIATIVE, MOST_THRESHOLD
from missions.rules.adlg.dawn_attack import Bid, check_bid, who_attacks
from missions.rules.adlg.offensive_bonus import Advance, provisional_losses, score
from missions.rules.board import Side


class PointsLost(Struct, frozen=True):
    a: int
    b: int


class Advances(Struct, frozen=True, forbid_unknown_fields=True):
    a: Advance
    b: Advance


class AdvanceScores(Struct, frozen=True):
    a: int
    b: int
    losses: PointsLost


class DawnBidder(Struct, frozen=True, forbid_unknown_fields=True):
    bid: Annotated[int, Meta(ge=0)]
    threshold: Annotated[int, Meta(ge=1, le=MOST_THRESHOLD)]
    initiative: Annotated[int, Meta(ge=0, le=MOST_INITIATIVE)]


class DawnBids(Struct, frozen=True, forbid_unknown_fields=True):
    a: DawnBidder
    b: DawnBidder


class DawnOutcome(Struct, frozen=True):
    attacker: Side | None
    losses: PointsLost


def offensive_bonus(entry: Advances) -> AdvanceScores:
    """Each side's score for its advance, and the provisional losses of the lower."""
    losses = PointsLost(provisional_losses(entry.a, entry.b), provisional_losses(entry.b, entry.a))
    return AdvanceScores(score(entry.a), score(entry.b), losses)


def dawn_attack(entry: DawnBids) -> DawnOutcome:
    """Who attacks at dawn, and the losses that it costs."""
    a, b = entry.a, entry.b
    for bidder in (a, b):
        check_bid(bidder.bid, bidder.threshold)
    attacker = who_attacks(Bid(a.bid, a.initiative), Bid(b.bid, b.initiative))
    losses = PointsLost(a.bid if attacker == "a" else 0, b.bid if attacker == "b" else 0)
    return DawnOutcome(attacker, losses)


CALCULATORS: dict[str, Callable[[Any], Struct]] = {
    "offensive-bonus": offensive_bonus,
    "dawn-attack": dawn_attack,
}
