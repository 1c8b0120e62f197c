import pytest

from mapgraph.drawing.heraldry import COLOURS
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

SPLIT = {"count": 2, "team_0": "North", "team_1": "South", "seat_1": 0, "seat_2": 1, "seat_3": 0}


@pytest.fixture
def club():
    return Club(options={"play": "open", "land": "teams"}, start=False)


def send(club, form):
    return visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/teams/", form)


def teams(club):
    return [player.team for player in club.campaign.players.all()]


def lobby(club):
    return words(visitor(club.accounts["A"]).get(f"/campaigns/{club.slug}/"))


def test_the_lobby_says_what_is_missing_until_everyone_has_a_team(club):
    assert "no army has one yet" in lobby(club)
    send(club, {**SPLIT, "seat_2": ""})
    assert "A team is still needed for B." in lobby(club)
    send(club, {**SPLIT, "seat_2": 0})
    assert "at least two teams" in lobby(club)
    send(club, SPLIT)
    assert teams(club) == ["North", "South", "North"]
    assert "An organiser sets the teams" not in lobby(club)


def test_an_even_split_is_shown_before_it_is_saved(club):
    form = send(club, {"count": 3, "split": 1}).context["form"]
    assert form.teams() == {1: "Alpha", 2: "Bravo", 3: "Charlie"}
    assert teams(club) == ["", "", ""]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"team_1": "north"}, "listed twice: north"),
        ({"team_1": " "}, "required"),
        ({"seat_1": 2}, "That team is gone"),
        ({"count": "many"}, "Select a valid choice"),
    ],
)
def test_a_mistake_saves_nothing(club, change, message):
    assert message in words(send(club, SPLIT | change))
    assert teams(club) == ["", "", ""]


def test_a_form_sent_after_the_start_is_refused(club):
    send(club, SPLIT)
    club.organise("start")
    send(club, {**SPLIT, "seat_3": 1})
    assert teams(club) == ["North", "South", "North"]


def test_a_team_mate_wears_the_first_members_colour_everywhere(club):
    send(club, SPLIT)
    club.organise("start")
    first, _, mate = club.campaign.players.all()
    client, home = visitor(club.accounts["C"]), f"/campaigns/{club.slug}/"
    pages = [client.get(path) for path in ("/", home, f"{home}players/3/")]
    pages.append(visitor(account()).get(f"/join/{club.campaign.invitation}/"))
    for reply in pages:
        assert COLOURS[first.colour].ink in reply.content.decode()
        assert COLOURS[mate.colour].ink not in reply.content.decode()
    client.post(f"{home}players/3/edit/", {"name": "Cee", "emblem": mate.emblem})
    assert club.campaign.players.get(name="Cee").colour == mate.colour


def test_only_an_army_whose_colour_shows_is_asked_for_one(club):
    def asked():
        client, home = visitor(club.organiser), f"/campaigns/{club.slug}/"
        forms = (client.get(f"{home}players/{n}/edit/").context["form"] for n in (1, 2, 3))
        return ["colour" in form.fields for form in forms]

    assert asked() == [True, True, True]
    send(club, SPLIT)
    assert asked() == [True, True, False]


def test_a_late_joiner_picks_no_colour_and_joins_the_smallest_team(club):
    send(club, SPLIT)
    club.organise("start")
    client, link = visitor(account()), f"/join/{club.campaign.invitation}/"
    emblem = client.get(link).context["form"].initial["emblem"]
    client.post(link, {"name": "D", "emblem": emblem})
    assert teams(club) == ["North", "South", "North", "South"]


def test_teams_from_an_older_tab_are_refused_once(club):
    seen = send(club, {"preview": 1}).context["seen"]
    send(club, SPLIT)
    refused = send(club, {**SPLIT, "seat_3": 1, "seen": seen})
    assert "The teams were changed elsewhere." in words(refused)
    assert teams(club) == ["North", "South", "North"]
    send(club, {**SPLIT, "seat_3": 1, "seen": refused.context["seen"]})
    assert teams(club) == ["North", "South", "South"]
