import re

import pytest

from tests.campaigns.features.club_night.clubs import ARMIES, OPEN, LargeClub
from tests.factories import Club
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

TEAM_WAR = {**OPEN, "land": "teams"}


class Screen:
    """The organiser's screen, used as plain forms."""

    def __init__(self, club, account=None):
        self.client, self.here = visitor(account or club.organiser), []
        self.path = f"/campaigns/{club.slug}/desk/club-night/"
        self.page = self.client.get(self.path)

    def form(self, name):
        text = re.search(rf'<form[^>]* id="{name}".*?</form>', self.page.text, re.S)[0]
        fields = {}
        for field, value in re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)"', text):
            fields.setdefault(field, []).append(value)
        return fields

    def send(self, fields):
        self.page = self.client.post(self.path, fields, follow=True)
        return words(self.page)

    def press(self, **button):
        return self.send({**self.form("pairing"), "here": self.here, **button})

    def propose(self, *here):
        self.here = list(here)
        return self.press(propose=1)

    def swap(self, one, other):
        self.press(tap=one)
        return self.press(tap=other)

    def save(self, **fields):
        named = {name.replace("_", "-"): value for name, value in fields.items()}
        return self.send({**self.form("results"), **named})

    @property
    def pairs(self):
        paired = list(map(int, self.form("pairing").get("paired", [])))
        return [set(pair) for pair in zip(paired[::2], paired[1::2], strict=True)]


def pairings(club, present, account=None):
    path = f"/api/v1/campaigns/{club.slug}/pairings/"
    client = visitor(account or club.organiser)
    return client.post(path, {"present": present}, content_type="application/json")


def test_the_api_proposes_from_the_games_really_played_and_stores_nothing():
    club = LargeClub(5, OPEN)
    for sides in ([[1], [2]], [[3], [4]], [[1], [3]], [[2], [4]]):
        club.organise("record_game", sides=sides, winner=None)
    club.organise("pair", pairs=[[1, 4], [2, 3]])
    club.organise("rule", battle=5, result="void", reason="Not played.")
    club.organise("rule", battle=6, result="attacker", forfeit=True, reason="Not played.")
    club.organise("close_phase")
    version = club.campaign.version
    assert pairings(club, [4, 3, 2, 1]).json() == {"pairs": [[1, 4], [2, 3]], "sitting_out": []}
    assert pairings(club, [5, 5]).json() == {"pairs": [], "sitting_out": [5]}
    assert pairings(club, [1, 99]).json()["code"] == "unknown_player"
    assert pairings(club, ["one"]).status_code == 400
    assert club.campaign.version == version


@pytest.mark.parametrize("options", [{}, {"play": "sealed"}, OPEN, TEAM_WAR])
@pytest.mark.parametrize("in_combat", [False, True])
def test_those_who_came_are_paired_and_then_a_latecomer(options, in_combat):
    club = LargeClub(7, options, teams=("North", "South") if "land" in options else ())
    if in_combat:
        club.organise("pair", pairs=[[6, 7]])
        if club.campaign.phase == "conquest":
            club.organise("close_phase")
    screen = Screen(club)
    assert "The numbers are odd" in screen.propose(1, 2, 3)
    (first,) = screen.pairs
    assert "1 battle started" in screen.press(start=1)
    assert re.findall(r'name="here" value="(\d+)" checked', screen.page.text) == ["1", "2", "3"]
    assert "Already paired" in screen.propose(1, 2, 3, 4)
    screen.press(start=1)
    assert club.battles(status="open")[-2:] == [first, {1, 2, 3, 4} - first]


def test_anyone_can_be_swapped_and_team_mates_cannot_be_started():
    club = LargeClub(5, TEAM_WAR, teams=("North", "South"))
    screen = Screen(club)
    assert "Only team-mates are left to play." in screen.propose(1, 2, 3, 5)
    ((playing,),) = [pair - {2} for pair in screen.pairs]
    benched = min({1, 3, 5} - {playing})
    assert "are team-mates" in screen.swap(2, benched)
    assert "are team-mates" in screen.press(start=1)
    assert club.battles() == []
    screen.swap(playing, 2)
    screen.press(start=1)
    assert club.battles() == [{2, benched}]


def test_a_battle_is_voided_only_once_the_screen_has_said_so():
    club = LargeClub(4)
    screen = Screen(club)
    assert "voids" not in screen.propose(1, 3)
    club.attack(1, 2)
    page = screen.press(start=1)
    assert "has moved on" in page
    assert "one of its players is not here: Iron Legion against Ash Wardens" in page
    assert club.battles(status="open") == [{1, 2}]
    assert "Called off" not in screen.press(start=1)
    assert (club.battles(result="void"), club.battles(status="open")) == ([{1, 2}], [{1, 3}])


def test_start_with_other_ticks_proposes_again():
    club = LargeClub(4)
    screen = Screen(club)
    screen.propose(1, 2, 3, 4)
    screen.here = [1, 4]
    assert "The ticks have changed" in screen.press(start=1)
    assert (screen.pairs, club.battles()) == ([{1, 4}], [])


def test_a_second_round_has_new_opponents_and_an_old_form_starts_nothing():
    club = LargeClub(4, OPEN)
    screen = Screen(club)
    screen.propose(1, 2, 3, 4)
    first_round = screen.pairs
    start = {**screen.form("pairing"), "here": screen.here, "start": 1}
    screen.send(start)
    page = screen.save(result_1="attacker", major_1="on", result_2="defender")
    # A major win earns two, and the stake is one of them.
    assert "1 sector to claim" in page
    assert club.battles(major=True) == club.battles(number=1)
    assert "Close the turn now" in page
    assert "already started" in screen.send(start)
    assert len(club.battles()) == 2
    screen.propose(1, 2, 3, 4)
    assert len(screen.pairs) == 2
    assert not any(pair in first_round for pair in screen.pairs)


def test_in_turn_those_who_have_played_sit_out_and_the_absentee_is_named():
    club = LargeClub(3, {"recorded_games": True})
    screen = Screen(club)
    screen.propose(2, 3)
    screen.press(start=1)
    assert "turn 1 is waiting for Iron Legion" in screen.save(result_1="draw")
    assert screen.propose(1, 2, 3).count("This turn’s battle is already played.") == 2
    assert "Nobody else here is free to play." in words(screen.page)
    assert screen.pairs == []


@pytest.mark.parametrize(
    ("query", "pairs"),
    [
        ("here=x&here=1&paired=1&paired=1&picked=9", []),
        ("here=1&here=2&paired=3&paired=1", [{1, 2}]),
    ],
)
def test_a_mangled_address_proposes_only_those_who_are_here(query, pairs):
    screen = Screen(LargeClub(3))
    screen.page = screen.client.get(f"{screen.path}?{query}")
    assert screen.pairs == pairs


def test_with_sealed_orders_only_those_who_have_given_none_are_awaited():
    club = LargeClub(3, {"play": "sealed"})
    club.play(ARMIES[0], "plan", orders=[{"type": "pass"}])
    assert "turn 1 is waiting for Ash Wardens and Crimson Host." in words(Screen(club).page)


def test_an_organiser_who_plays_reports_their_own_battle_or_confirms_it():
    club = LargeClub(4, OPEN)
    player = club.accounts[ARMIES[0]]
    club.campaign.organisers.add(player)
    club.organise("pair", pairs=[[1, 2], [3, 4]])
    own = next(row.number for row in club.campaign.challenges.all() if 1 in row.players)
    screen = Screen(club, player)
    assert "as your report" in screen.save(result_1="draw", result_2="draw")
    assert "already entered" in screen.save(result_1="draw", result_2="draw")
    assert (club.battles(status="reported"), club.battles(ruling="", settled_by="ruling")) == (
        [{1, 2}],
        [{3, 4}],
    )
    club.play(ARMIES[0], "withdraw_report", battle=own)
    club.play(ARMIES[1], "report", battle=own, result="attacker")
    assert "confirm or dispute that report" in screen.save(**{f"result_{own}": "draw"})
    screen.save(**{f"result_{own}": "attacker"})
    assert club.battles(settled_by="confirmation") == [{1, 2}]


def test_a_game_of_three_sides_from_last_turn_takes_its_result():
    club = LargeClub(3, OPEN)
    club.play(ARMIES[0], "record_game", sides=[[1], ["Sam"], [3]], winner=0)
    club.organise("close_phase")
    screen = Screen(club)
    form = {**screen.form("results"), "result-1": "side-2"}
    assert "1 result entered" in screen.send(form)
    assert "already entered" in screen.send(form)
    assert "Not every result was entered" in screen.send({**form, "result-1": "side-1"})
    assert club.campaign.challenges.get().won_by == 2


def test_the_sheet_and_the_summary_tell_every_kind_of_battle():
    club = LargeClub(6, {**TEAM_WAR, "distant_attacks": "off"}, teams=("North", "South", "East"))
    club.organise("pair", pairs=[[1, 6], [2, 3]])
    club.play(
        ARMIES[1],
        "call_off",
        battle=next(row.number for row in club.campaign.challenges.all() if 2 in row.players),
    )
    club.play(ARMIES[1], "record_game", sides=[[2, 5], ["Sam <b>", 4]], winner=0)
    club.organise("record_game", sides=[[3], [4]], winner=0, major=True)
    client = visitor(club.organiser)
    sheet = client.get(f"/campaigns/{club.slug}/club-night/")
    assert sheet.text.count('class="pairing"') == 3
    assert "A recorded game Ash Wardens Ember Guard against Sam <b> Dune Riders" in words(sheet)
    summary = f"/api/v1/campaigns/{club.slug}/summary/"
    text = client.get(summary).json()["text"]
    assert "Turn 1 · Open play" in text
    assert "• Ash Wardens and Ember Guard against Sam <b> and Dune Riders: " in text
    assert "Sectors still to claim: Crimson Host (2)" in text
    assert text.index("Teams\n1. ") < text.index("Standings")
    assert "Called off" not in text
    club.organise("close_phase")
    text = client.get(summary).json()["text"]
    assert "A major victory for Crimson Host" in text.split("Results of turn 1")[1]
    assert text.count("Sam <b> and Dune Riders: ") == 1
    club.organise("finish")
    assert re.search(r"Won by (North|South|East)", client.get(summary).json()["text"])


def test_the_sheet_has_a_contest_and_a_battle_with_no_stake():
    position = {"A": ["1"], "B": ["4"], "C": ["6"], "D": ["24"]}
    club = Club(position, {"play": "sealed", "distant_attacks": "off"})
    club.organise("pair", pairs=[[3, 4]])
    for name in "AB":
        club.play(name, "plan", orders=[{"type": "annex", "sector": "2"}])
    page = words(visitor(club.organiser).get(f"/campaigns/{club.slug}/club-night/"))
    assert "No sector is at stake." in page
    assert "The winner takes 2." in page
    assert "C against D: To be fought" in page
