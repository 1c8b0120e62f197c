import json

import pytest

from missions.api.calculators import CALCULATORS
from tests.campaigns.api.callers import Caller
from tests.factories import CASES

pytestmark = pytest.mark.django_db
ALL_CASES = json.loads((CASES / "calculators.json").read_text())
OURS = ("offensive-bonus", "dawn-attack", "ships-of-the-line", "focal-annihilation", "rally")
FLEET = {"zones": [0, 0, 0, 0], "start": 0}
OVERBID = {"bid": 12, "threshold": 23, "initiative": 1}


def as_far_as(expected, got):
    """The part of a reply that a case speaks of."""
    if isinstance(expected, dict):
        return {key: as_far_as(value, got[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(expected, got, strict=True)]
    return got


@pytest.mark.parametrize(
    "case",
    [case for case in ALL_CASES if case["calculator"] in OURS],
    ids=lambda case: f"{case['calculator']}: {case['name']}",
)
def test_a_published_case_passes_without_an_account(case, django_assert_num_queries):
    with django_assert_num_queries(0):
        got = Caller().do("POST", f"calculators/{case['calculator']}/", case["input"])
    assert as_far_as(case["expect"], got) == case["expect"]


def test_every_calculator_has_a_published_case():
    assert set(CALCULATORS) <= {case["calculator"] for case in ALL_CASES}


@pytest.mark.parametrize(
    ("name", "body", "status", "words"),
    [
        ("nonesuch", {}, 404, ""),
        ("rally", {"result": "picnic"}, 400, "result"),
        ("rally", {"result": "rout", "cavalry": True}, 400, "cavalry"),
        ("rally", {"result": "draw", "pursued": True}, 409, "Only a retreating or routed unit"),
        ("ships-of-the-line", {"a": FLEET, "b": {**FLEET, "zones": [1]}}, 400, "zones"),
        ("ships-of-the-line", {"a": FLEET, "b": FLEET}, 409, "the same zone"),
        ("dawn-attack", {"a": OVERBID, "b": OVERBID}, 409, "half"),
    ],
)
def test_a_refusal_names_its_cause(name, body, status, words):
    assert words in Caller().do("POST", f"calculators/{name}/", body, status)["detail"]
