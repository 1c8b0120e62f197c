from typing import get_args

import pytest

from rosters.rules.calculators import CALCULATORS, FactionKey
from rosters.rules.factions import FACTIONS
from tests.campaigns.api.callers import Caller
from tests.factories import case

pytestmark = pytest.mark.django_db
OURS = [one for one in case("calculators") if one["calculator"] in CALCULATORS]


@pytest.mark.parametrize("one", OURS, ids=lambda one: f"{one['calculator']}: {one['name']}")
def test_a_published_case_passes_through_the_api(one):
    got = Caller().do("POST", f"calculators/{one['calculator']}/", one["input"])
    assert one["expect"].items() <= got.items()


def test_every_calculator_has_a_case_and_every_faction_can_be_asked_about():
    assert {one["calculator"] for one in OURS} == set(CALCULATORS)
    assert set(get_args(FactionKey)) == set(FACTIONS)


@pytest.mark.parametrize(
    ("name", "body", "status", "words"),
    [
        ("campaign-list", {"battles": []}, 400, "battles"),
        ("recovery", {"state": "dead", "faction": "elves"}, 400, "faction"),
        ("recovery", {"state": "dead", "spent": 3}, 409, "At most two"),
        ("covert-action", {"action": "recon", "wip": 13, "spent": 3}, 409, "At most two"),
        ("baggage", {"battle": [299, 200], "a": {"stolen": 2}}, 409, "only"),
        ("baggage", {"battle": [300, 300], "b": {"stolen": 1, "kept": 2}}, 409, "keep more"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, body, status, words):
    assert words in Caller().do("POST", f"calculators/{name}/", body, status)["detail"]
