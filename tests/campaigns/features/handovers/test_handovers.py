import pytest

from campaigns.features.handovers import service as handovers
from campaigns.models import Handover
from campaigns.rules.pool import Pool
from campaigns.services.missions import set_pool, table_link
from campaigns.services.organisers import add_organiser, remove_organiser
from missions.selectors.tables import find_seat
from missions.services.tables import tap
from rulekit.refusal import Forbidden
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def link(club, maker, number=2):
    return f"/seat/{handovers.offer_seat(club.campaign, maker, number).token}/"


def test_a_seat_handed_over_drops_its_orders_and_shows_the_newcomer_the_pending_report():
    club, newcomer = Club(), visitor(account())
    club.challenge()
    club.play("C", "pass")
    club.play("B", "plan", orders=[{"type": "alert"}])
    club.play("A", "report", battle=1, result="attacker")
    reply = newcomer.post(link(club, club.accounts["B"]), follow=True)
    assert reply.redirect_chain[-1][0].endswith("/battles/1/")
    assert "Reported by A" in words(reply)
    assert club.situation.state.seats[2].plan == ()
    with pytest.raises(Forbidden):
        club.play("B", "confirm", battle=1, player=2)
    assert "A report to confirm" in words(newcomer.get(f"/campaigns/{club.slug}/"))


def test_a_link_works_once():
    club, first = Club(), account()
    path = link(club, club.organiser)
    visitor(first).post(path)
    reply = visitor(account()).post(path)
    assert (reply.status_code, "no longer works" in words(reply)) == (404, True)
    assert club.campaign.players.get(number=2).account == first


def test_a_link_ends_when_it_is_replaced_or_its_maker_stops_organising():
    club, deputy = Club(), account()
    add_organiser(club.campaign, club.organiser, deputy.username)
    old, new = link(club, deputy), link(club, deputy)
    assert [visitor().get(path).status_code for path in (old, new)] == [404, 200]
    remove_organiser(club.campaign, club.organiser, deputy.username)
    assert visitor().get(new).status_code == 404


def test_a_player_cannot_take_a_second_seat():
    club = Club()
    reply = visitor(club.accounts["A"]).post(link(club, club.organiser))
    assert "already has an army" in words(reply)
    assert Handover.objects.count() == 1


@pytest.mark.parametrize("way", ["link", "free"])
def test_an_organiser_who_takes_a_seat_finds_no_secret_and_its_table_links_end(way):
    club = Club()
    set_pool(club.campaign, club.organiser, Pool(("dawn-attack",)))
    club.challenge()
    club.play("C", "pass")
    club.play("B", "plan", orders=[{"type": "alert"}])
    rivals, old = (table_link(club.campaign, club.accounts[name], 1) for name in "AB")
    seat = find_seat(old.strip("/").split("/")[-1])
    for side in "ab":
        tap(seat, "muster", side, {"threshold": 20, "initiative": 1}, 0)
    tap(seat, "bid", "b", {"bid": 7}, 0)
    assert "Your sealed bid" in words(visitor().get(old))
    if way == "link":
        visitor(club.organiser).post(link(club, club.organiser))
    else:
        handovers.free_seat(club.campaign, club.organiser, 2)
    new = table_link(club.campaign, club.organiser, 1, player=2)
    assert "Your sealed bid" not in words(visitor().get(new))
    assert [visitor().get(path).status_code for path in (old, rivals, new)] == [404, 200, 200]
    assert club.situation.state.seats[2].plan == ()


def test_the_api_hands_a_seat_over():
    club = Club()
    holder = visitor(club.accounts["B"])
    token = holder.post(f"/api/v1/campaigns/{club.slug}/players/2/handover/").json()["token"]
    assert visitor().get(f"/api/v1/handovers/{token}/").json()["player"]["name"] == "B"
    assert visitor(account()).post(f"/api/v1/handovers/{token}/").json()["you"]["player"] == 2
    assert holder.get(f"/api/v1/campaigns/{club.slug}/").status_code == 404
