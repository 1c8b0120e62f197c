import pytest

from accounts.models import OwnerLink, User
from campaigns.services import seats
from campaigns.services.specs import NewSeat
from tests.campaigns.features.archives.rich import moved
from tests.campaigns.rules.table import refused
from tests.factories import PASSWORD, Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

ARMY = {"name": "Newcomers", "colour": "teal", "emblem": "anchor", "story": "From the sea."}


def link(club):
    return f"/join/{club.campaign.invitation}/"


def test_an_invitation_to_a_finished_campaign_gets_a_plain_message():
    club = Club()
    club.organise("finish")
    reply = visitor().post(link(club), {"username": "late", "password1": PASSWORD})
    assert reply.status_code == 200
    assert "This campaign has finished" in words(reply)
    assert not User.objects.filter(username="late").exists()


def test_the_seats_of_a_campaign_imported_after_its_finish_are_reclaimed():
    club = Club(capacity=4)
    club.organise("finish")
    campaign, newcomer = moved(club, days=1), visitor()
    path, desk = f"/join/{campaign.invitation}/", f"/campaigns/{campaign.slug}/desk/"
    assert path in visitor(club.organiser).get(desk).text
    newcomer.post(path, {"username": "back", "password1": PASSWORD})
    assert "Raise your army" not in words(newcomer.post(path, ARMY))
    assert "Welcome. You command B." in words(newcomer.post(path, {"claim": 2}, follow=True))
    for number in (1, 3):
        seats.claim(campaign, account(), campaign.invitation, number)
    campaign.refresh_from_db()
    assert (campaign.phase, campaign.players.count()) == ("finished", 3)
    assert "nobody can join it" in words(visitor().get(path))


def test_a_free_seat_does_not_keep_a_finished_campaigns_old_link_open():
    club = Club()
    seats.vacate_seats(club.accounts["C"])
    club.organise("finish")
    assert "nobody can join it" in words(visitor().get(link(club)))
    with refused("finished"):
        seats.claim(club.campaign, account(), club.campaign.invitation, 3)


def test_whoever_misses_the_last_seat_is_told_and_keeps_what_they_wrote():
    club = Club(start=False, capacity=4)
    visitor(account()).post(link(club), ARMY)
    page = words(visitor(account()).post(link(club), {**ARMY, "name": "Second"}))
    assert "All 4 seats are taken" in page
    assert "From the sea." in page
    assert club.campaign.players.count() == 4


def test_the_join_form_sent_twice_takes_one_seat():
    club, newcomer = Club(start=False), visitor(account())
    replies = [newcomer.post(link(club), ARMY) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [302, 302]
    assert club.campaign.players.filter(name="Newcomers").count() == 1


def test_a_seat_with_no_account_is_claimed_through_the_link():
    club, newcomer = Club(start=False), account()
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    visitor(newcomer).post(link(club), {"claim": 4})
    assert club.campaign.players.get(number=4).account == newcomer


def test_nobody_signs_up_without_an_invitation():
    reply = visitor().post("/accounts/signup/", {"username": "gate", "password1": PASSWORD})
    assert "By invitation" in words(reply)
    assert not User.objects.exists()


def test_the_owners_link_works_once():
    path = f"/setup/{OwnerLink.objects.create().token}/"
    assert "too short" in words(visitor().post(path, {"username": "first", "password1": "x"}))
    visitor().post(path, {"username": "first", "password1": PASSWORD})
    again = visitor().post(path, {"username": "second", "password1": PASSWORD})
    assert again.status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]


def test_the_home_page_says_what_each_campaign_waits_for():
    club = Club()
    assert "Your go" in words(visitor(club.accounts["A"]).get("/"))
    assert "Nothing is waiting" in words(visitor(club.accounts["B"]).get("/"))
    club.challenge()
    assert "A battle to fight" in words(visitor(club.accounts["B"]).get("/"))


def test_a_token_is_shown_once_and_can_be_revoked():
    someone = visitor(account())
    token = someone.post("/accounts/").context["new_token"]
    assert token not in someone.get("/accounts/").content.decode()
    call = {"path": "/api/v1/me/", "headers": {"Authorization": f"Token {token}"}}
    assert visitor().get(**call).status_code == 200
    someone.post(f"/accounts/tokens/{token[:15]}/revoke/")
    assert visitor().get(**call).status_code == 401
