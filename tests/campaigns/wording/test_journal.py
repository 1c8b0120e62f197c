from datetime import datetime
from itertools import product
from types import NoneType, UnionType
from typing import Literal, get_args, get_origin, get_type_hints

import msgspec
import pytest

from campaigns.rules import events
from campaigns.rules.events import Event
from campaigns.rules.state import Lineup
from campaigns.wording.journal import word_event
from campaigns.wording.names import Names, listed
from mapgraph.sites import Site
from rulekit.words import Words, say
from tests.campaigns.rules.table import MONDAY

NAMES = Names({1: "Reds", 2: "Blues"}, {"f": "Ford"}, time_zone="Europe/Paris")
SAMPLES = {
    int: [1, 0, 2],
    bool: [False, True],
    str: ["f"],
    NoneType: [None],
    datetime: [MONDAY],
    Words: [say("%(side)s left %(name)s behind.", name="Walker")],
    tuple[int, int]: [(1, 2)],
    tuple[int, ...]: [(1,), (1, 2)],
    Lineup: [((1,), (2,)), ((1, "Guest"), (2,), ("Other",))],
    tuple[events.Gain, ...]: [(events.Gain(1, "gold", "Gold", -2, 3),)],
    Site: list(Site),
    tuple[str, str]: [("f", "9")],
    tuple[str, ...]: [("f", "9")],
}


def samples(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    if get_origin(hint) is UnionType:
        return [value for member in get_args(hint) for value in samples(member)]
    return SAMPLES[hint]


def every_form(kind):
    hints = get_type_hints(kind)
    choices = (samples(hints[field]) for field in kind.__struct_fields__)
    return [kind(*values) for values in product(*choices)]


def test_every_kind_of_event_can_be_read_back_from_the_journal():
    assert set(events.BaseEvent.__subclasses__()) == set(get_args(Event))


@pytest.mark.parametrize("kind", get_args(Event))
def test_every_form_of_an_event_is_stored_and_worded(kind):
    for event in every_form(kind):
        assert msgspec.json.decode(msgspec.json.encode(event), type=Event) == event
        text = word_event(event, NAMES)
        assert text
        assert not any(raw in text for raw in ("%", "None", "_", "('", "+00:00")), text


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (
            events.Challenged(1, 2, 1, "9", "f", "in_person"),
            "Reds challenged Blues for Ford, from 9.",
        ),
        (events.Annexed(2, "f", False, "standing_order"), "Blues annexed Ford. (Standing order.)"),
        (events.Disputed(2, 1, "100%(s) wrong"), "Blues disputed the report: 100%(s) wrong"),
        (events.DeadlineMoved(MONDAY), "The deadline moves to Mon 4 Jan 2027, 10:00 CET."),
        (events.Finished((1, 2)), "The campaign is over. Reds and Blues share the victory."),
    ],
)
def test_an_event_reads_with_the_campaigns_names_and_time_zone(event, words):
    assert word_event(event, NAMES) == words


def test_a_list_reads_as_prose():
    assert [listed("357"[:n]) for n in range(4)] == ["", "3", "3 and 5", "3, 5 and 7"]
