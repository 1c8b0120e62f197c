from functools import partial

import pytest
from django.db import transaction
from django.test import Client

from missions.catalogue import catalogue
from missions.rules.tracker import Illegal
from missions.selectors.tables import side_names, verdict_of
from missions.services import tables
from tests.campaigns.api.callers import Caller
from tests.campaigns.services.test_races import at_once
from tests.missions.tables import Phone, bidding, fighting, mustered, opened
from tests.visitors import html, words

pytestmark = pytest.mark.django_db


def code(call, *args, **kwargs):
    with pytest.raises(Illegal) as refusal:
        call(*args, **kwargs)
    return refusal.value.code


def test_an_event_counts_once_for_each_version_that_its_senders_saw():
    ann, bob = fighting()
    seen = ann.sight.version
    assert [phone.tap("unit_lost", "b", seen) for phone in (ann, ann, bob)] == [True, False, False]
    assert bob.tap("unit_lost", "a", seen)
    assert ann.tap("unit_lost", "b")
    assert ann.losses() == [2, 4]


def test_late_copies_of_a_tap_and_of_its_undo_change_nothing():
    ann, _ = fighting()
    seen = ann.sight.version
    ann.tap("unit_lost", "a")
    ann.undo()
    tables.undo(ann.seat, seen + 1)
    assert not ann.tap("unit_lost", "a", seen)
    assert (ann.losses(), ann.sight.version) == ([0, 0], seen + 2)


def test_a_verdict_is_read_without_a_query_and_can_be_undone(django_assert_num_queries):
    ann, bob = fighting()
    ann.tap("concede", "a")
    table = ann.seat.table
    with django_assert_num_queries(0):
        assert side_names(table)[verdict_of(table).winner] == "Bob"
    assert "Bob won" in words(Client().get(table.url("a")))
    bob.undo()
    assert verdict_of(ann.seat.table) is None


def test_undoing_a_reveal_takes_both_sides():
    ann, bob = bidding()
    ann.tap("bid", "a", bid=5)
    bob.tap("bid", "b", bid=3)
    ann.undo()
    ann.undo(agreed=True)
    tables.keep_entry(bob.seat)
    bob.undo()
    assert ann.losses() == [5, 0]
    ann.undo()
    assert ann.losses() == [0, 0]


def test_the_opener_can_neither_make_nor_undo_the_guests_sealed_entry():
    ann, bob = bidding()
    assert code(ann.tap, "bid", "b", bid=1) == "not_your_side"
    bob.tap("bid", "b", bid=7)
    assert code(ann.undo) == "not_your_side"
    assert code(tables.take_side, ann.seat.table) == "side_taken"
    assert code(tables.arrange, ann.seat, shared=True) == "seats_taken"
    assert bob.sight.panels[1].notes == ["Your sealed bid: 7"]


def test_a_bid_sealed_on_a_shared_phone_is_hidden_even_from_whoever_then_takes_that_side():
    shared = mustered()
    shared.tap("bid", "b", bid=7)
    assert shared.sight.panels[1].notes == ["Bid sealed"]
    assert Phone(tables.take_side(shared.seat.table).token).sight.panels[1].notes == ["Bid sealed"]


def test_a_guest_whose_answer_was_lost_gets_the_same_seat_again():
    table = opened()
    assert tables.take_side(table, key="k").token == tables.take_side(table, key="k").token
    assert code(tables.take_side, table, key="other") == "side_taken"


@pytest.mark.parametrize("shared", [False, True])
def test_no_response_to_the_rival_depends_on_a_bid_before_the_reveal(shared):
    ann, bob = (mustered(),) * 2 if shared else bidding()
    page, before = ann.seat.table.url(), ann.sight.version

    def responses(bid):
        client, api = Client(), Caller(base=f"tables/{ann.token}/")
        tap = {"action": "bid", "side": "b", "values": {"bid": 3}, "version": before}
        form = {"do": "tap", "event": "bid", "side": "b", "value-bid": 3, "number": before}
        with transaction.atomic():
            bob.tap("bid", "b", bid=bid)
            replies = [
                client.get(page),
                client.get(page, headers={"X-Live": "1"}),
                client.post(page, form, headers={"X-Live": "1"}),
                api.get(),
                api.send("POST", "taps/", tap),
                api.send("POST", "taps/", {**tap, "version": before + 1}),
                api.send("POST", "taps/", {**tap, "side": "a", "values": {"bid": 13}}),
                api.send("POST", "taps/", {"action": "begin", "side": "a", "version": before}),
                api.send("POST", "undo/", {"entry": before + 1}),
                client.post(page, {"do": "undo", "number": before + 1}),
                client.get(page),
            ]
            transaction.set_rollback(True)
        return [(reply.status_code, reply.get("ETag"), html(reply)) for reply in replies]

    first = responses(0)
    assert "Bob sealed a bid." in first[0][2]
    assert [status for status, *_ in first[4:7]] == ([200, 409, 409] if shared else [403, 403, 409])
    assert first == responses(3) == responses(12)


def test_plain_forms_play_and_a_refusal_gives_the_rule_and_keeps_what_was_typed():
    ann, _ = bidding()
    client, page = Client(), ann.seat.table.url()
    control = client.get(page).context["panels"][0][1][0].id
    form = {"do": "tap", "event": "bid", "side": "a", "number": 3, "control": control}
    refused = client.post(page, {**form, "value-bid": 13})
    assert refused.status_code == 409
    assert "at most half" in words(refused)
    assert 'value="13"' in html(refused)
    assert "Your sealed bid: 12" in words(client.post(page, {**form, "value-bid": 12}, follow=True))


def test_a_page_holds_no_other_token_and_sends_its_own_nowhere():
    table = opened(sealed_seats=True)
    reply = Client().get(table.url("a"))
    assert not any(t in html(reply) for t in (table.token("b"), table.token(), table.invitation))
    assert reply["Referrer-Policy"] == "strict-origin"
    assert Client().get(f"/tables/join/{table.invitation}/").status_code == 404


def test_a_device_finds_its_own_tables_again():
    client, table = Client(), opened()
    client.get(table.url())
    assert table.url() in html(client.get("/tables/"))
    assert table.url() not in html(Client().get("/tables/"))


@pytest.mark.parametrize("slug", catalogue())
def test_every_mission_opens_and_invites_a_rival_only_if_it_has_two_sides(slug):
    table = tables.open_table(catalogue()[slug])
    assert (table.invitation in html(Client().get(table.url()))) == table.tracker.two_sided
    assert Caller().read(f"tables/{table.token()}/")["table"]["panels"]


def test_the_api_refuses_a_senseless_entry_as_malformed():
    api = Caller()
    seat = api.do("POST", "tables/", {"mission": "dawn-attack"}, 201)["seat"]
    tap = {"action": "fly", "version": 0}
    assert api.refused("POST", f"tables/{seat}/taps/", tap) == (400, "unknown_action")


@pytest.mark.race
@pytest.mark.django_db(transaction=True)
def test_racing_taps_count_once_for_each_event():
    ann, bob = fighting()
    seen = ann.sight.version
    taps = [partial(phone.tap, "unit_lost", side, seen) for phone in (ann, bob) for side in "ab"]
    assert at_once(*taps) == ["done"] * 4
    assert (ann.losses(), ann.sight.version) == ([2, 2], seen + 2)


@pytest.mark.race
@pytest.mark.django_db(transaction=True)
def test_only_one_of_two_racing_guests_takes_the_side():
    join = partial(tables.take_side, opened())
    assert sorted(at_once(join, join)) == ["done", "side_taken"]
