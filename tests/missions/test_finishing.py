"""Every table can be brought to an end."""

import pytest
from django.test import Client

from missions.catalogue import catalogue, tracker_for
from missions.models import Table
from missions.selectors.tables import find_seats
from missions.services import own, tables
from missions.writing import Draft
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.missions.rules.rally.test_brigade import after
from tests.missions.tables import Phone, bidding, mustered, seated
from tests.missions.test_tables import code
from tests.missions.test_tournaments import NAMES, announced
from tests.missions.tournaments import LISTED
from tests.visitors import html, visitor, words
from web.words import word

pytestmark = pytest.mark.django_db
GAMES = [slug for slug, mission in catalogue().items() if tracker_for(mission).two_sided]


def offered(phone):
    return [button for panel in phone.sight.panels for button in panel.buttons]


@pytest.mark.parametrize("slug", GAMES)
def test_every_game_can_be_conceded_from_its_first_screen_and_taken_up_again(slug):
    ann, bob = seated(slug)
    assert [button.side for button in offered(ann) if button.action == "concede"] == ["a", "b"]
    ann.tap("concede", "a")
    assert (bob.sight.verdict.winner, bob.sight.verdict.why, offered(bob)) == (
        "b",
        "Ann conceded.",
        [],
    )
    assert code(bob.tap, "concede", "b") == "game_over"
    bob.undo()
    assert ann.sight.verdict is None


def test_a_rally_is_not_a_game_to_concede():
    phone = Phone(tables.open_table(catalogue()["rally"]).token())
    assert code(phone.tap, "concede", "a") == "unknown_action"


def test_undoing_a_reveal_makes_both_sides_bid_again():
    ann, bob = bidding()
    ann.tap("bid", "a", bid=5)
    bob.tap("bid", "b", bid=3)
    bob.undo()
    ann.undo()
    assert [offered(phone)[0].label for phone in (ann, bob)] == ["Seal a bid"] * 2
    assert bob.tap("bid", "b", bid=6) and ann.losses() == [0, 0]


@pytest.mark.parametrize("lost", ["a", "b"])
def test_a_lost_phones_side_is_invited_again_without_showing_its_bid(lost):
    phones = dict(zip("ab", bidding(), strict=True))
    gone, kept = phones.pop(lost), phones.popitem()[1]
    gone.tap("bid", lost, bid=7)
    old_seat, old_invitation = gone.seat, gone.seat.table.invitation
    invitation = Caller().do("POST", f"tables/{kept.token}/invitation/")["invitation"]
    assert invitation != old_invitation and gone.seat.invitation is None
    new = Phone(tables.take_side(kept.seat.table, key="new").token)
    assert (new.sight.you, kept.seat.invitation, find_seats([gone.token])) == (lost, None, [])
    assert code(tables.tap, old_seat, "concede", lost, {}, 0) == "link_replaced"
    assert [note for panel in new.sight.panels[:2] for note in panel.notes] == ["Bid sealed"]
    assert tables.take_side(kept.seat.table, key="new").token == new.token
    assert code(tables.take_side, kept.seat.table, key="third") == "side_taken"
    kept.tap("bid", kept.sight.you, bid=2)
    assert sorted(new.losses()) == [0, 7]


def test_a_phone_that_turns_up_withdraws_the_invitation():
    ann, bob = bidding()
    assert code(tables.invite_again, mustered().seat) == "nobody_to_invite"
    tables.invite_again(ann.seat)
    tables.withdraw_invitation(bob.seat)
    assert code(tables.take_side, ann.seat.table) == "side_taken"


@pytest.mark.parametrize("stored", [{}, {"a": "absent"}])
def test_focal_annihilation_ends_on_a_button_even_at_a_table_from_the_first_release(stored):
    ann, _ = seated("focal-annihilation")
    Table.objects.update(
        state={"turns_played": 4, "inflicted": {}, "bunkers": {}, "islands": stored}
    )
    assert code(ann.tap, "end_count", None) == "islands_owed"
    for side, label in (("a", "Both near: +1"), ("b", "Near, alone: +2"), ("a", "Near, alone: +2")):
        button = next(b for b in offered(ann) if (b.side, b.label) == (side, label))
        ann.tap(button.action, side, **button.values)
    ann.tap("bunker", "a", fate="captured")
    assert ann.sight.verdict is None
    ann.tap("end_count", None)
    assert ann.sight.verdict.why == "Ann won on scenario points, 5 to 2."


@pytest.mark.parametrize(
    ("result", "turns", "answer"),
    [("rout", 0, "Yes"), ("fall_back", 1, "Yes"), ("fall_back", 2, "No"), ("draw", 0, "No")],
)
def test_a_rally_card_says_whether_its_unit_is_disordered(result, turns, answer):
    figure = after(result, turns).board.panels[1].figures[-1]
    assert (word(figure.label), word(figure.value)) == ("Disordered", answer)


def stray(body=LISTED):
    umpire, player = announced(body)
    phone = Phone(player.do("POST", "rounds/1/tables/", NAMES, 201)["token"])
    return umpire, phone, f"rounds/1/tables/{player.read('rounds/1/')['tables'][0]['id']}/"


def test_an_umpires_ruling_stands_until_the_umpire_withdraws_it():
    umpire, phone, path = stray()
    phone.tap("concede", "a")
    (result,) = umpire.do("PUT", path, {"result": "a"})["tables"]
    assert (result["winner"], result["why"]) == ("a", "The umpire gives the game to Ann.")
    assert (
        code(tables.undo, phone.seat, 1) == code(phone.tap, "concede", "b") == "settled_by_umpire"
    )
    assert umpire.do("PUT", path, {"result": None})["tables"][0]["winner"] == "b"
    phone.undo()
    assert phone.sight.verdict is None


def test_a_removed_table_leaves_the_round_and_stays_open():
    umpire, phone, path = stray()
    umpire.do("DELETE", path, status=204)
    assert umpire.read("rounds/1/")["tables"] == []
    assert phone.sight.log[0].text == "The umpire takes this table out of round 1."
    assert phone.tap("concede", "a")


def test_an_umpire_does_not_remove_a_result_that_came_in_unseen():
    _, phone, path = stray()
    one = phone.seat.table.rounds.get()
    umpire, page = visitor(one.tournament.umpire), one.tournament.get_absolute_url() + path
    seen = umpire.get(page).context["seen"]
    phone.tap("concede", "a")
    reply = umpire.post(page, {"do": "remove", "seen": seen}, follow=True)
    assert "result has changed" in words(reply) and one.tables.exists()


def test_a_try_out_does_not_lock_the_announcement():
    umpire, _, _ = stray()
    longer = {**LISTED, "name": "Autumn open", "scenarios": ["dawn-attack", "logistics"]}
    assert not umpire.do("PUT", "", longer)["fixed"]
    assert len(umpire.read("rounds/1/")["tables"]) == 1
    umpire.do("PUT", "", {**LISTED, "scenarios": ["logistics"], "remove_tables": True})
    first = umpire.read("rounds/1/")
    assert (first["scenario"]["slug"], first["tables"]) == ("logistics", [])


def test_a_guest_joins_under_the_longest_name_that_a_round_takes():
    _, player = announced(LISTED)
    path, guest = player.read("rounds/1/")["path"], Client()
    Client().post(path, {"name_a": "Ann", "name_b": "B" * 80})
    invitation = f"/tables/join/{Table.objects.get().invitation}/"
    reply = guest.post(invitation, {"name": "B" * 80}, follow=True)
    assert reply.context["sight"].you == "b" and f'href="{path}"' in html(reply)


def test_an_older_tab_does_not_write_over_an_announcement():
    _, phone, _ = stray()
    tournament = phone.seat.table.rounds.get().tournament
    umpire, page = visitor(tournament.umpire), tournament.get_absolute_url() + "edit/"
    form = {"how": "listed", "round_1": "dawn-attack", "seen": umpire.get(page).context["seen"]}
    assert umpire.post(page, {**form, "name": "Newer"}).status_code == 302
    refused = umpire.post(page, {**form, "name": "Older"})
    assert "has changed since" in words(refused) and 'value="Older"' in html(refused)
    again = {**form, "name": "Older", "seen": refused.context["seen"]}
    assert umpire.post(page, again).status_code == 302


def test_an_edit_leaves_an_open_table_alone_and_an_older_tab_does_not_undo_it():
    author = account()
    row = own.write(author, Draft("Raid"))
    table, page = tables.open_table(row.mission()), f"/own-missions/{row.slug}/"
    client = visitor(author)
    seen = client.get(page).context["seen"]
    client.post(page, {"name": "Ambush", "seen": seen})
    assert "has changed since" in words(client.post(page, {"name": "Older", "seen": seen}))
    assert author.own_missions.get().draft().name == "Ambush"
    assert "Raid" in words(Client().get(table.url()))
