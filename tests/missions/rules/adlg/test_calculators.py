import pytest

from missions.rules.adlg import calculators
from missions.rules.adlg.calculators import (
    Advances,
    AdvanceScores,
    DawnBidder,
    DawnBids,
    PointsLost,
)
from missions.rules.adlg.offensive_bonus import Advance
from missions.rules.tracker import Illegal


def test_only_the_units_outside_the_zone_are_capped():
    scores = calculators.offensive_bonus(Advances(Advance(13, 0), Advance(1, 11)))
    assert scores == AdvanceScores(4, 5, PointsLost(1, 0))


def test_the_dawn_attacker_alone_pays_its_bid():
    outcome = calculators.dawn_attack(DawnBids(DawnBidder(5, 22, 1), DawnBidder(5, 25, 3)))
    assert (outcome.attacker, outcome.losses) == ("b", PointsLost(0, 5))


def test_a_dawn_bid_over_the_cap_is_refused():
    with pytest.raises(Illegal, match="bid_over_cap"):
        calculators.dawn_attack(DawnBids(DawnBidder(5, 22, 1), DawnBidder(13, 25, 3)))
