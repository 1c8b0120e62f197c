"""What a tap means when the screen that it was made on was behind."""

from random import Random

import pytest

from missions.catalogue import catalogue
from missions.services import tables
from missions.services.stale_taps import Press
from tests.campaigns.api.callers import Caller
from tests.missions.rules.adlg.games import begun
from tests.missions.rules.adlg.test_battle import SLUGS, fill_in
from tests.missions.tables import Phone, fighting, racing, seated
from tests.missions.test_tables import code
from web.words import word

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("order", "units"), [("aa", 2), ("ab", 1), ("aabb", 2), ("abab", 2), ("abbb", 3), ("baab", 2)]
)
def test_each_entry_stands_for_one_press_on_each_phone(order, units):
    phones = dict(zip("ab", fighting(), strict=True))
    seen = phones["a"].sight.version
    for who in order:
        phones[who].press("unit_lost", "b", seen)
    assert phones["a"].losses() == [0, 2 * units]


def test_a_press_counts_though_the_screen_shows_only_the_first_of_two_before_it():
    ann, _ = fighting()
    seen = ann.sight.version
    assert all(ann.press("unit_lost", "b", version) for version in (seen, seen, seen + 1))


def test_a_resent_press_counts_once_even_after_its_undo():
    ann, _ = fighting()
    tap = (ann.seat, "unit_lost", "a", {}, ann.sight.version, Press("phone", "first"))
    assert [tables.tap(*tap), tables.tap(*tap)] == [True, False]
    ann.undo()
    assert not tables.tap(*tap)


def test_the_api_can_say_that_two_like_taps_are_two():
    ann, _ = fighting()
    tap = {"action": "unit_lost", "side": "a", "version": ann.sight.version, "device": "script"}
    for press in ("1", "2", "2"):
        Caller().do("POST", f"tables/{ann.token}/taps/", {**tap, "press": press})
    assert ann.losses() == [4, 0]


@pytest.mark.parametrize("slug", ["pitched-battle", "ships-of-the-line", "rally"])
def test_the_turn_that_was_on_screen_ends_once(slug):
    phone = Phone(tables.open_table(catalogue()[slug]).token())
    action = "next_turn" if slug == "rally" else "end_turn"
    assert [phone.press(action, None, 0) for _ in "12"] == [True, False]
    assert phone.sight.headline.startswith("Turn 2")


def test_a_turn_that_was_undone_unseen_is_not_ended_in_place_of_the_next():
    ann, bob = seated("pitched-battle", end_turns=1)
    seen = bob.sight.version
    ann.undo()
    assert code(bob.press, "end_turn", None, seen) == "moved_on"
    assert bob.press("end_turn", None, bob.sight.version)


@pytest.mark.parametrize("how", [Phone.tap, Phone.press])
def test_a_card_that_was_never_on_screen_is_not_scored(how):
    ann, bob = racing()
    seen = ann.sight.version
    assert how(ann, "score", "a", seen)
    assert not how(bob, "score", "a", seen)
    for phone in (ann, bob):
        assert code(how, phone, "score", "b", seen) == "moved_on"
        assert code(how, phone, "both_score", None, seen) == "moved_on"


def test_a_card_is_scored_from_a_screen_that_is_behind_in_something_else():
    ann, bob = racing()
    seen = ann.sight.version
    ann.press("end_turn", None, seen)
    ann.press("discard", None, seen, size="large")
    assert bob.press("score", "b", seen)


def test_a_phone_may_amend_its_own_count_unanswered_but_not_one_that_it_has_not_seen():
    ann, bob = seated("ships-of-the-line", end_turns=4)
    seen = ann.sight.version
    assert all(ann.press("count", "a", seen, zone_1=force) for force in (300, 200, 300))
    assert code(bob.press, "count", "a", seen, zone_2=5) == "moved_on"
    assert [one.default for one in bob.sight.panels[0].buttons[0].fields] == [300, 0, 0, 0]


def test_a_rally_kept_with_no_signal_follows_its_own_turns():
    phone = Phone(tables.open_table(catalogue()["rally"]).token())
    phone.tap("add", None, result="won")
    phone.press("next_turn", None, 1)
    assert phone.press("melee", None, 1, battalion=1, result="rout")


@pytest.mark.parametrize("slug", SLUGS)
def test_no_entry_moves_an_armys_buttons(slug):
    def places(game):
        for panel in game.board().panels[:2]:
            buttons = list(panel.buttons)
            for place, idle in panel.idle.items():
                buttons.insert(place, idle)
            yield len(panel.figures), [word(button.label) for button in buttons]

    game, chance = begun(slug, threshold=200), Random(1)
    first = list(places(game))
    for _ in range(40):
        button = chance.choice([b for panel in game.board().panels[:2] for b in panel.buttons])
        if game.tap(button.action, button.side, **fill_in(game, button, chance)).ending:
            break
        assert list(places(game)) == first
