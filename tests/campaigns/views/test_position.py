import pytest

from campaigns.forms.position import PositionForm
from tests.campaigns.api.callers import within
from tests.factories import Club
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db
NAMES = {"s1": "Old Ford", "s2": "Mill", "s3": "mill", "s4": "Bath, Upper", "s5": "s1"}
MAP = {
    "format": 1,
    "sectors": [{"id": key, "name": name} for key, name in NAMES.items()],
    "borders": [["s1", other] for other in NAMES if other != "s1"],
}


def lobby(**position):
    return Club({"Reds": [], "Blues": [], **position}, map=MAP, start=False)


def send(club, **form):
    address = f"/campaigns/{club.slug}/desk/position/"
    return visitor(club.organiser).post(address, {"turn": 1, **form})


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"played_1": 1, "won_1": 5}, "More battles are won than played for Reds."),
        ({"turn": 3}, "With no sector held, the campaign starts by deployment at turn 1."),
        ({"sectors_1": "old ford", "sectors_2": "Old Ford"}, "Old Ford is given to two players."),
        ({"sectors_1": "Mill"}, "Several sectors are called “Mill”."),
    ],
)
def test_an_impossible_position_is_refused_once_in_the_maps_words(form, message):
    club = lobby()
    before = club.situation.state
    assert words(send(club, **form)).count(message) == 1
    assert club.situation.state == before


def test_the_api_refuses_the_same_positions():
    caller = within(lobby(), "organiser")
    for position, code in [
        ({"holdings": [{"player": 1, "played": 1, "won": 5}]}, "won_over_played"),
        ({"holdings": [{"player": 1}], "turn": 3}, "turn_without_land"),
    ]:
        assert caller.refused("PUT", "position/", position) == (400, code)


def test_the_fields_hold_names_that_read_back_as_the_same_sectors():
    club = lobby(Reds=["s1", "s2", "s4"], Blues=["s3", "s5"])
    form, owners = PositionForm(None, situation=club.situation), club.situation.state.owners
    reds, blues = form["sectors_1"].value(), form["sectors_2"].value()
    assert (reds, blues) == ("Old Ford, Mill (s2), Bath Upper", "mill (s3), s1")
    send(club, sectors_1=blues, sectors_2=reds, won_1=2)
    state = club.situation.state
    assert state.owners == {sector: 3 - owner for sector, owner in owners.items()}
    assert (state.seats[1].played, state.seats[1].won) == (2, 2)
