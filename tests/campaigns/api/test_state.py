from datetime import UTC, datetime, timedelta

import pytest

from tests.campaigns.api.callers import nothing_changes, within
from tests.factories import POSITION, Club, account

pytestmark = pytest.mark.django_db
NOON = datetime(2027, 3, 17, 12, tzinfo=UTC)
HOURS = {"conquest": "PT3H", "combat": "PT6H"}
PLAN = [{"type": "annex", "sector": "24"}]


def test_the_state_has_the_published_fields(time_machine):
    time_machine.move_to(NOON, tick=False)
    club = Club(schedule=HOURS)
    club.challenge()

    state = within(club, "C").read()

    expected = {
        "slug": "autumn-war",
        "version": 3,
        "phase": "conquest",
        "season": 1,
        "turn": 1,
        "paused": False,
        "deadline": "2027-03-17T15:00:00Z",
        "order": [1, 2, 3],
        "to_move": 3,
        "winners": [],
    }
    assert state.items() >= expected.items()
    player = {"id": 1, "name": "A", "sectors": POSITION["A"], "alert": False, "points": 5}
    assert state["players"][0].items() >= player.items()
    battle = {"id": 1, "attacker": 1, "defender": 2, "from": "10", "to": "13", "result": None}
    assert state["battles"][0].items() >= {**battle, "air_assault": False}.items()
    assert state["you"].items() >= {"player": 3, "is_organiser": False, "duty": "go"}.items()


def test_sectors_are_listed_in_the_order_of_the_map():
    club = Club({"A": ["10", "3", "7"], "B": ["23"]})
    assert within(club, "B").read()["players"][0]["sectors"] == ["3", "7", "10"]


def test_a_paused_campaign_shows_no_deadline():
    state = within(Club(schedule=HOURS), "organiser").move("pause")
    assert (state["paused"], state["deadline"], state["go_deadline"]) == (True, None, None)


def test_reading_after_a_deadline_writes_nothing(time_machine):
    caller = within(Club(schedule=HOURS), "A")
    time_machine.move_to(datetime.now(UTC) + timedelta(days=1))
    with nothing_changes():
        assert caller.read()["turn"] == 1


@pytest.mark.parametrize("who", [None, "A", "organiser"])
def test_a_poll_is_a_304_until_somebody_moves(who):
    club = Club(visibility="public")
    caller = within(club, who)
    first = caller.get()
    assert first["Cache-Control"] == "private, no-cache"

    unchanged = caller.get(If_None_Match=first["ETag"])
    assert (unchanged.status_code, unchanged["ETag"]) == (304, first["ETag"])
    assert unchanged["Cache-Control"] == "private, no-cache"

    club.challenge()
    changed = caller.get(If_None_Match=first["ETag"])
    assert changed.status_code == 200
    assert changed["ETag"] != first["ETag"]


def test_a_tag_weakened_by_compression_still_matches():
    caller = within(Club(), "A")
    weak = caller.client.get(caller.base, headers={"Accept-Encoding": "gzip"})["ETag"]
    assert weak.startswith("W/")
    assert caller.get(If_None_Match=f'"other", {weak}').status_code == 304


def test_each_viewer_has_a_tag_of_their_own():
    club = Club(visibility="public")
    assert len({within(club, who).get()["ETag"] for who in (None, "A", "B", "organiser")}) == 4


def test_a_plan_changes_its_owners_tag_and_nobody_elses():
    club = Club(visibility="public")
    callers = {who: within(club, who) for who in (None, "A", "C", "organiser")}
    tags = {who: caller.get()["ETag"] for who, caller in callers.items()}

    assert callers["C"].move("plan", orders=PLAN)["you"]["plan"] == PLAN

    polls = {who: c.get(If_None_Match=tags[who]).status_code for who, c in callers.items()}
    assert polls == {None: 304, "A": 304, "C": 200, "organiser": 304}


@pytest.mark.parametrize("tag", ["*", '"nonsense"', "unquoted"])
def test_polling_tells_an_outsider_nothing_of_a_private_campaign(tag):
    club = Club()
    for who in (None, account()):
        reply = within(club, who).get(If_None_Match=tag)
        assert (reply.status_code, reply.get("ETag")) == (404, None)


def test_a_conditional_header_does_not_swallow_a_change():
    reply = within(Club(), "organiser").send("PATCH", "", {"name": "New"}, If_None_Match="*")
    assert reply.json()["name"] == "New"


def test_campaigns_that_differ_only_in_a_plan_look_the_same_to_everyone_else(time_machine):
    time_machine.move_to(NOON, tick=False)
    plain, planned = Club(visibility="public"), Club(visibility="public")
    planned.play("C", "plan", orders=PLAN)
    planned.play("C", "set_lasting_choice", choice="annex")

    def seen(club, who):
        caller = within(club, who)
        paths = ["", "journal/", "players/", "players/3/", "players/3/choices/", "desk/", "dates/"]
        text = "\n".join(caller.get(path).text for path in paths).replace(club.slug, "slug")
        for name, user in {**club.accounts, "organiser": club.organiser}.items():
            text = text.replace(user.username, name)
        return text

    for who in ("A", None, "organiser"):
        assert seen(plain, who) == seen(planned, who)
    assert seen(plain, "C") != seen(planned, "C")


def test_the_state_holds_neither_the_seed_nor_the_invitation():
    club = Club()
    text = within(club, "organiser").get().text
    assert club.campaign.seed not in text
    assert club.campaign.invitation not in text
