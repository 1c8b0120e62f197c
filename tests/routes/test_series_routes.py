import pytest

from campaigns.services import seats
from tests.rosters.armies import TROOPER, Series
from tests.routes.walk import addresses, answers
from tests.visitors import visitor

pytestmark = pytest.mark.django_db

NEED_A_MAP = ("map.svg", "map.png", "picture.webp", "/map/", "/position/", "/seasons/", "/preview/")
NEED_A_MAP += (
    "/desk/teams/",
    "/desk/sites/",
)


def alone(series):
    seats.remove_seat(series.campaign, series.organiser, 2)


def disputed(series):
    series.fight(confirm=False)
    series.prepare("B", "dispute", reason="We drew.")


def finished(series):
    series.fight(a={TROOPER: "dead"})
    series.fight(result="draw")


STAGES = {
    "one seat": ({"start": False, "frozen": False}, alone),
    "no lists": ({"frozen": False}, lambda series: None),
    "reported": ({}, lambda series: series.fight(confirm=False)),
    "disputed": ({}, disputed),
    "recovering": ({}, lambda series: series.fight(a={TROOPER: "dead"})),
    "paused": ({}, lambda series: series.organise("pause")),
    "cut short": ({"frozen": False}, lambda series: series.organise("finish")),
    "finished": ({}, finished),
}


@pytest.mark.parametrize("stage", STAGES)
def test_no_route_fails_on_a_series_and_those_that_need_a_map_are_not_found(stage):
    state, reach = STAGES[stage]
    schedule = {"conquest": "P7D", "combat": "P7D"}
    series = Series(**state, visibility="public", battles=[[300, 300]] * 2, schedule=schedule)
    reach(series)
    paths = addresses(series)
    own = [path for path in paths if f"/{series.slug}/" in path]
    for person in (None, series.accounts["A"], series.organiser):
        got = answers(visitor(person), paths if person else own)
        statuses = {path: answer[0] for path, answer in got.items()}
        assert max(statuses.values()) < 500
        assert statuses[f"/campaigns/{series.slug}/"] == 200
    assert {statuses[p] for p in own if any(part in p for part in NEED_A_MAP)} == {404}
