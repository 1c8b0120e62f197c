import pytest

from tests.campaigns.api.callers import Caller, within
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


def invited(club, who=None):
    return Caller(who, f"invitations/{club.campaign.invitation}/")


def test_an_organiser_adds_and_removes_a_seat_whose_id_is_never_reused():
    caller = within(Club(start=False), "organiser")
    added = caller.do("POST", "players/", {"name": "D", "team": "North"}, 201)
    assert (added["id"], added["team"], added["has_account"]) == (4, "North", False)
    caller.do("DELETE", "players/4/", status=204)
    assert caller.get("players/4/").status_code == 404
    assert caller.do("POST", "players/", {"name": "E"}, 201)["id"] == 5


def test_a_player_edits_their_own_army_but_not_its_team():
    club = Club()
    caller = within(club, "A")
    edited = caller.do("PATCH", "players/1/", {"warlord": "Ysolde", "story": "Once…"})
    assert (edited["name"], edited["warlord"]) == ("A", "Ysolde")
    assert within(club, "B").read("players/")[0] == edited
    assert caller.refused("PATCH", "players/1/", {"team": "North"}) == (403, "organisers_only")
    assert caller.refused("PATCH", "players/1/", {"name": "B"}) == (409, "name_taken")
    assert caller.refused("PATCH", "players/1/", {"colour": "octarine"}) == (400, "unknown_colour")
    assert caller.refused("PATCH", "players/1/", {"story": "\x00"}) == (400, "invalid")


def test_only_members_see_which_account_holds_a_seat():
    club = Club(visibility="public")
    assert within(club, "B").read("players/1/")["account"] == club.accounts["A"].username
    assert within(club).read("players/1/")["account"] is None
    assert club.accounts["A"].username not in invited(club).get().text


def test_a_number_too_large_for_the_database_is_a_404():
    caller, huge = within(Club(), "organiser"), "9" * 30
    for path in ("players/%s/", "players/%s/choices/", "players/%s/battles/", "battles/%s/"):
        assert caller.get(path % huge).status_code == 404
    assert caller.refused("PATCH", f"players/{huge}/", {})[0] == 404
    assert caller.refused("PUT", f"battles/{huge}/story/", {"story": ""})[0] == 404


def test_organisers_come_and_go_but_the_last_one_stays():
    club, deputy = Club(), account("a.deputy@club")
    first = within(club, "organiser")
    listed = first.do("POST", "organisers/", {"account": deputy.username})
    assert listed == [{"account": deputy.username}, {"account": club.organiser.username}]
    assert first.refused("POST", "organisers/", {"account": "nobody"}) == (400, "unknown_account")
    assert first.refused("POST", "organisers/", {"account": "\x00"}) == (400, "invalid")

    first.do("DELETE", f"organisers/{club.organiser.username}/", status=204)

    assert first.get().status_code == 404
    leaving = within(club, deputy).refused("DELETE", f"organisers/{deputy.username}/")
    assert leaving == (409, "last_organiser")


def test_renewing_the_invitation_ends_the_old_one(settings):
    settings.SITE_URL = "https://club.example"
    caller = within(Club(), "organiser")
    old, new = caller.read("invitation/"), caller.do("POST", "invitation/")
    assert new["link"] == f"https://club.example/join/{new['token']}/"
    statuses = [Caller().get(f"invitations/{i['token']}/").status_code for i in (old, new)]
    assert statuses == [404, 200]


def test_an_invited_person_joins_a_private_campaign_once():
    club = Club(start=False)
    guest = invited(club, account())
    assert guest.read().items() >= {"name": "Autumn war", "player": None}.items()
    assert guest.do("POST", "join/", {"name": "D"}, 201)["you"]["player"] == 4
    assert guest.read()["player"] == 4
    assert guest.refused("POST", "join/", {"name": "E"}) == (409, "already_seated")


def test_a_newcomer_cannot_choose_a_team_or_join_a_full_or_finished_campaign():
    club = Club(capacity=3)
    guest = invited(club, account())
    assert guest.refused("POST", "join/", {"name": "D", "team": "North"}) == (400, "invalid")
    assert guest.refused("POST", "join/", {"name": "D"}) == (409, "campaign_full")
    club.organise("finish")
    assert guest.refused("POST", "join/", {"name": "D"}) == (409, "finished")


def test_only_a_seat_with_no_account_can_be_claimed():
    club = Club()
    within(club, "organiser").do("POST", "players/", {"name": "D"}, 201)
    assert invited(club).read()["player"] is None
    guest = invited(club, account())
    assert guest.refused("POST", "claim/", {"player": 1}) == (409, "seat_taken")
    assert guest.refused("POST", "claim/", {"player": 9}) == (404, "not_found")
    assert guest.do("POST", "claim/", {"player": 4})["you"]["player"] == 4
