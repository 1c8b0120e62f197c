import ast
import re
from pathlib import Path

import pytest

import campaigns
from campaigns.wording.refusals import REFUSALS, word_refusal
from rulekit.refusal import Refusal
from tests.factories import Club

KINDS = {"Refusal", "Malformed", "Forbidden"}
ROOT = Path(campaigns.__file__).parent.parent


def raised():
    """Each refusal written in the source, as its code and the names of its parameters."""
    for package in ("accounts", "campaigns", "mapgraph", "rulekit", "salient", "web"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in KINDS:
                    code = call.args[0]
                    # A code that is put together would escape these tests.
                    assert not isinstance(code, ast.JoinedStr), path
                    if isinstance(code, ast.Constant):
                        yield code.value, {keyword.arg for keyword in call.keywords}


def test_every_code_raised_has_a_wording_and_every_wording_is_used():
    assert {code for code, _ in raised()} == set(REFUSALS)


def test_every_refusal_brings_the_parameters_that_its_wording_needs():
    for code, given in raised():
        assert set(re.findall(r"%\((\w+)\)s", str(REFUSALS[code]))) <= given, code
        assert "%" not in word_refusal(Refusal(code, **dict.fromkeys(given, 1)))


@pytest.mark.parametrize(
    ("name", "move", "words"),
    [
        ("B", {"kind": "pass"}, "It is not your go yet: A must play first."),
        ("A", {"kind": "annex", "sector": "f"}, "Sector Ford is not free: it is held by B."),
        ("A", {"kind": "annex", "sector": "100%"}, "There is no sector “100%” on this map."),
    ],
)
def test_a_refusal_from_a_service_names_players_and_sectors(db, name, move, words):
    chart = {"sectors": [{"id": "a"}, {"id": "f", "name": "Ford"}]}
    club = Club({"A": ["a"], "B": ["f"]}, map=chart)
    with pytest.raises(Refusal) as caught:
        club.play(name, **move)
    assert word_refusal(caught.value) == words
