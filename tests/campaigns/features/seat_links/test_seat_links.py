import logging
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from campaigns.features.account_deletion.service import erase
from campaigns.features.archives.importing import import_archive
from campaigns.features.archives.selector import export
from campaigns.features.handovers.service import accept_seat, free_seat, offer_seat
from campaigns.models import Player
from campaigns.services import seats
from campaigns.services.missions import table_link
from tests.campaigns.api.callers import nothing_changes, within
from tests.campaigns.features.seat_links.phones import calling, link_to, phone
from tests.factories import PASSWORD, Club, account
from tests.rosters.armies import COMMANDER, LISTS, Series
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

ORDERS = [{"type": "alert"}]


def home(club):
    return f"/campaigns/{club.slug}/"


def is_in(club, client):
    return client.get(home(club)).status_code == 200


def key(client):
    return re.search(r'data-account="(.*?)"', html(client.get("/")))[1]


def plan(club, number=3):
    return club.situation.state.seats[number].plan


def newest(club):
    return within(club, "B").read("journal/")["results"][0]


def with_free_seat(**spec):
    """C, who moves last, has no account."""
    club = Club(**spec)
    free_seat(club.campaign, club.organiser, 3)
    return club


def links_on(reply):
    return re.findall(r'value="http://testserver(/play/[\w-]+/)"', html(reply))


def form_of(reply):
    return dict(re.findall(r'type="hidden" name="(nonce|made-\d+)" value="(.*?)"', html(reply)))


def test_a_player_makes_a_link_that_takes_a_tap_and_then_plays_on_any_phone():
    club = Club()
    version = club.campaign.version
    link = within(club, "A").do("POST", "players/1/link/", status=201)["link"]
    first = visitor()
    with nothing_changes():
        assert "Play this army" in words(first.get(link))
    assert not is_in(club, first)
    second = phone(link)
    assert is_in(club, phone(link, first))
    assert club.campaign.version == version
    assert within(club, "A").read("players/1/link/")["openings"] == 2

    state = calling(club, second).move("pass")
    assert (state["to_move"], state["you"]["player"]) == (2, 1)
    assert not club.campaign.journal.first().by_organiser
    within(club, "A").do("PATCH", "players/1/", {"warlord": "Ysolde"})
    assert is_in(club, first)


def test_neither_opening_nor_moving_works_from_another_site():
    club, strict = Club(), Client(enforce_csrf_checks=True)
    link = link_to(club)
    assert strict.post(link).status_code == 403
    strict.cookies = phone(link).cookies
    assert calling(club, strict).refused("POST", "moves/", {"type": "pass"})[1] == "csrf_failed"


def test_the_token_is_stored_logged_and_passed_on_nowhere():
    club = Club()
    link = link_to(club)
    token, client = link.split("/")[2], phone(link)
    stored = (
        list(Player.objects.values()),
        list(club.campaign.journal.values()),
        list(club.campaign.notices.values()),
        [session.get_decoded() for session in Session.objects.all()],
    )
    assert token not in repr(stored)
    archive = export(club.campaign)
    assert token.encode() not in archive
    assert club.situation.players[1].link_digest.encode() not in archive
    assert not import_archive(archive, club.organiser).campaign.players.exclude(link_digest=None)

    refused = Client(enforce_csrf_checks=True).post(link)
    for reply in (visitor().get(link), refused, client.put(link), visitor().get(link + "x/")):
        assert reply["Referrer-Policy"] == "strict-origin"
        assert not re.search(f'href="[^"]*{token}', html(reply))
    console = next(h for h in logging.getLogger().handlers if h.name == "console")
    record = logging.makeLogRecord({"msg": "Forbidden: %s", "args": (link,)})
    assert console.format(record).endswith("Forbidden: /play/…/")


def test_an_organisers_link_for_a_held_seat_is_told_drops_secrets_and_ends_at_the_next_move():
    club = Club()
    club.play("C", "plan", orders=ORDERS)
    before = club.campaign.version
    link = link_to(club, 3)
    assert plan(club) == ()
    assert newest(club)["by_organiser"]
    assert "A new personal link is made for C" in str(newest(club))
    assert "plays your army with no password" in words(visitor(club.accounts["C"]).get("/inbox/"))

    client = phone(link)
    assert "A device opened the personal link" in str(newest(club))
    # Nor does replacing it from within make it last.
    link = calling(club, client).do("POST", "players/3/link/", status=201)["link"]
    assert within(club, "C").refused("POST", "moves/", {"type": "pass"})[0] == 409
    assert is_in(club, client)
    club.play("C", "plan", orders=ORDERS)
    assert "has been ended or replaced" in words(client.get(home(club)))
    assert visitor().post(link).status_code == 404
    assert club.campaign.version == before + 2


def test_no_rewind_brings_back_the_secrets_that_a_link_dropped():
    club = Club()
    club.play("C", "plan", orders=ORDERS)
    club.play("A", "pass")
    version = club.campaign.version
    link_to(club, 3)
    club.organise("rewind", to=version, reason="To look.")
    assert plan(club) == ()


def test_a_seat_with_no_account_keeps_its_secrets_from_organisers_once_its_link_is_opened():
    club = with_free_seat()
    organiser, version = within(club, "organiser"), club.campaign.version
    order = {"type": "plan", "player": 3, "orders": ORDERS}
    link = link_to(club, 3)
    organiser.do("POST", "moves/", order)
    assert club.campaign.version == version

    client = phone(link)
    assert calling(club, client).read()["you"]["plan"][0]["type"] == "alert"
    assert organiser.refused("POST", "moves/", order) == (403, "secret_move")
    assert organiser.read("players/3/")["held_by_link"]

    link_to(club, 3)
    assert (plan(club), is_in(club, client)) == ((), False)


def test_ending_the_only_way_into_a_seat_frees_it_without_its_secrets():
    club = with_free_seat()
    calling(club, phone(link_to(club, 3))).move("plan", orders=ORDERS)
    within(club, "organiser").do("DELETE", "players/3/link/", status=204)
    assert plan(club) == ()
    assert "Nobody commands C any more" in str(newest(club))


def test_a_phone_that_replaces_its_link_stays_in_and_shuts_the_others_out():
    club = with_free_seat()
    link = link_to(club, 3)
    mine, theirs = phone(link), phone(link)
    calling(club, mine).move("plan", orders=ORDERS)
    assert links_on(mine.post(f"{home(club)}players/3/link/"))
    assert (is_in(club, mine), is_in(club, theirs)) == (True, False)
    assert plan(club)
    assert club.situation.players[3].is_held


def deactivate(club):
    club.accounts["A"].is_active = False
    club.accounts["A"].save()


ENDINGS = {
    "ended": lambda club: within(club, "A").do("DELETE", "players/1/link/", status=204),
    "replaced": lambda club: link_to(club, 1, club.accounts["A"]),
    "handed over": lambda club: accept_seat(
        offer_seat(club.campaign, club.organiser, 1).token, account()
    ),
    "freed": lambda club: free_seat(club.campaign, club.accounts["A"], 1),
    "left": lambda club: seats.remove_seat(club.campaign, club.accounts["A"], 1),
    "deleted": lambda club: erase(club.accounts["A"]),
    "deactivated": deactivate,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_that_ends_shuts_out_the_phones_that_opened_it(ending):
    club = Club(start=False)
    link = link_to(club, 1, club.accounts["A"])
    client = phone(link)
    ENDINGS[ending](club)
    assert (is_in(club, client), key(client)) == (False, "")
    assert visitor().get(link).status_code == 404
    client.post("/play/forget/", {"ended": 1})
    assert "has been ended" not in words(client.get("/"))


def test_a_table_has_a_side_for_a_link_and_closes_with_it():
    club = Club()
    club.challenge()
    free_seat(club.campaign, club.organiser, 2)
    shared = table_link(club.campaign, club.accounts["A"], 1)
    client = phone(link_to(club, 2))
    assert visitor().get(shared).status_code == 404
    own = client.post(f"{home(club)}battles/1/table/")["Location"]
    assert table_link(club.campaign, club.accounts["A"], 1) not in (own, shared)
    assert client.get(own).status_code == 200
    calling(club, client).do("POST", "players/2/link/", status=201)
    assert client.get(own).status_code == 404


def test_only_the_phone_that_plays_a_seat_can_claim_it_for_an_account():
    club = with_free_seat()
    client, join = phone(link_to(club, 3)), f"/join/{club.campaign.invitation}/"
    calling(club, client).move("plan", orders=ORDERS)
    assert "Somebody else already plays C" in words(visitor(account()).post(join, {"claim": 3}))

    client.post(join, {"username": "cleo", "password1": PASSWORD})
    assert "This is my army" in words(client.get(join))
    client.post(join, {"claim": 3})
    seat = club.situation.players[3]
    assert (seat.account.username, seat.link_digest) == ("cleo", None)
    assert plan(club)


def test_a_phone_keeps_one_seat_a_campaign_and_never_sends_what_was_queued_for_another():
    club, other = Club(), Club()
    client = visitor(club.organiser)
    link = link_to(club, 1)
    assert "logs you out" in words(client.get(link))
    queued_for = key(phone(link, client))
    assert client.get(f"{home(club)}desk/").status_code == 403
    assert key(phone(link_to(other, 1), client)) == queued_for

    phone(link_to(club, 2), client)
    assert calling(club, client).read()["you"]["player"] == 2
    assert is_in(other, client)
    for owner, status in ((queued_for, 401), ("visitor", 401), (key(client), 200)):
        sent = client.post(f"{home(club)}moves/", {"type": "pass"}, headers={"X-Account": owner})
        assert sent.status_code == status
    client.post("/play/forget/")
    assert (is_in(club, client), is_in(other, client)) == (False, False)


def test_a_link_may_send_a_photo_that_is_too_large_for_a_passer_by():
    club = Club()
    large, address = {"caption": "a" * 300_000}, f"{home(club)}battles/1/photos/"
    assert visitor().post(address, large).status_code == 413
    assert phone(link_to(club)).post(address, large).status_code == 302


def test_the_cards_form_sent_again_shows_the_same_cards_and_an_old_one_changes_nothing():
    club = with_free_seat()
    desk, address = visitor(club.organiser), f"{home(club)}desk/cards/"
    page, older = desk.get(address), form_of(desk.get(address))
    assert re.findall(r'value="(\d)" checked', html(page)) == ["3"]
    form = {**form_of(page), "seats": [1, 3]}
    links = links_on(desk.post(address, form))
    assert len(set(links)) == 2
    with nothing_changes():
        assert links_on(desk.post(address, form)) == links
        reply = desk.post(address, {**older, "seats": [2, 3]}, follow=True)
        assert "shows an older link for C" in words(reply)

    desk.post(f"{home(club)}players/3/link/", {"end": 1})
    assert links_on(desk.post(address, form)) == []
    assert visitor().get(links[1]).status_code == 404


def test_a_link_writes_a_list_and_reads_a_series_as_its_account_does():
    series = Series(frozen=False)
    client = phone(link_to(series, 1, series.accounts["A"]))
    draft = {"models": LISTS["A"], "faction": "nomads", "commander": COMMANDER}
    calling(series, client).move("write_list", **draft)
    assert client.get(f"{home(series)}list/").status_code == 200
    own = within(series, "A").read("players/1/list/")
    assert own["models"]
    assert calling(series, client).read("players/1/list/") == own
    assert not calling(series, phone(link_to(series, 2))).read("players/1/list/")["models"]
