"""These also notice if a new msgspec rewords the complaints that are recognised."""

import msgspec
import pytest

from campaigns.rules.moves import Move
from campaigns.rules.options import Options
from campaigns.rules.schedule import ScheduleSpec
from campaigns.services.specs import Army, NewCampaign
from mapgraph.native import Map
from web.api.faults import word_fault


def complaint(kind, value):
    with pytest.raises(msgspec.ValidationError) as fault:
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    return word_fault(fault.value, kind)


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (Move, [], "The body must be an object."),
        (Move, {}, "“type” is required."),
        (Move, {"type": 1}, "“type” must be a string."),
        (Move, {"type": "x"}, "“type” must be one of: abandon, adjust_counter, advance_"),
        (Move, {"type": "pass", "phase": "x"}, "“phase” must be one of: combat, conquest,"),
        (Move, {"type": "pass", "turn": "1"}, "“turn” must be a whole number or null."),
        (Move, {"type": "pass", "turn": 10**30}, "“turn” "),
        (Move, {"type": "deploy", "sectors": ["1"] * 21}, "“sectors” is too long: the most items"),
        (Move, {"type": "set_deadline", "at": "soon"}, "“at” must be a date and time with an"),
        (Move, {"type": "set_deadline", "at": "2027-01-01T00:00:00"}, "“at” must be a date and"),
        (Move, {"type": "plan", "orders": [{"type": "annex"}]}, "“orders[0].sector” is required."),
        (
            Move,
            {"type": "plan", "orders": [{"type": "start"}]},
            "“orders[0].type” must be one of: aid, alert, annex, challenge, deploy, pass.",
        ),
        (
            NewCampaign,
            {"options": {"sesons": 2}},
            "“options.sesons” is not a known field. Did you mean “seasons”?",
        ),
        (Army, {"name": " "}, "“name” must not be blank, nor hold control characters."),
        (Army, {"story": "\x00"}, "“story” must not hold control characters."),
        (Army, {"name": "x" * 81}, "“name” is too long: the most characters allowed is 80."),
        (Options, {"seasons": 0}, "“seasons” must be at least 1."),
        (Options, {"seasons": 21}, "“seasons” must be at most 20."),
        (Options, {"site_wording": {"x": {}}}, "Each key of “site_wording” must be one of: bas"),
        (ScheduleSpec, {"conquest": "2 hours"}, "“conquest” must be a duration in days,"),
        (ScheduleSpec, {"conquest": "P1Y"}, "“conquest” must be a duration in days,"),
        (ScheduleSpec, {"conquest": "P9999999999999D"}, "“conquest” is out of range."),
        (ScheduleSpec, {"breaks": [{"first_day": "x"}]}, "“breaks[0].first_day” must be a date,"),
        (Map, {"borders": [["1"]]}, "“borders[0]” must be a list of length 2."),
        (Map, {"sectors": [{"shape": [[]]}]}, "“sectors[0].shape[0]” is too short"),
    ],
)
def test_a_complaint_names_the_field_and_the_cause(kind, value, expected):
    assert complaint(kind, value).startswith(expected)


def test_a_long_unknown_field_is_not_echoed_whole():
    assert len(complaint(Army, {"x" * 100_000: 1})) < 200
