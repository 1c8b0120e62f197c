"""A preview equals its outcome, as far as the first secret."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from campaigns.features.archives.secrecy import public_battle
from campaigns.rules import engine, events, moves
from campaigns.rules.moves import OrganiserMove
from campaigns.selectors.access import Viewer
from campaigns.services.previews import preview
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import CALENDAR, table_for
from tests.campaigns.rules.table import refused
from tests.campaigns.services.records import every_row, in_combat
from tests.factories import Club
from tests.visitors import visitor, words

# Who missed a turn depends on who left orders, so a preview leaves it out.
ABSENCE = events.TurnMissed | events.WentDormant


def previewed(club, kind, **fields):
    move = msgspec.convert({"type": kind, **fields}, OrganiserMove)
    return preview(club.situation, Viewer(club.organiser, True), move)[0]


def public(state):
    battles = {number: public_battle(battle) for number, battle in state.battles.items()}
    tallies = [(s.played, s.won, s.awarded, s.victory_points) for s in state.seats.values()]
    return state.progress, state.clock, state.owners, state.sites, battles, tallies


def without_secrets(state):
    blank = {"plan": (), "lasting_choice": "pass", "has_moved": False}
    return replace(state, seats={n: replace(seat, **blank) for n, seat in state.seats.items()})


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_in_random_play_each_preview_is_the_start_of_its_outcome(kind):
    rng, whole, cut_short = Random(f"preview {kind}"), 0, 0
    table = table_for(club_campaign(rng, kind), rng)
    for _ in range(150):
        game = table.game
        setup, state, now = game.setup, game.state(), game.now
        move = moves.Start() if state.progress.phase == "lobby" else club_move(game, rng)
        for tried in (move, moves.ClosePhase(), moves.Finish()):
            if not isinstance(tried, OrganiserMove):
                continue
            try:
                real = engine.play(setup, state, tried, now)
            except Refusal:
                continue
            seen = engine.preview(setup, state, tried, now, (None,))
            blind = engine.preview(setup, without_secrets(state), tried, now, (None,))
            assert (blind.events, public(blind.state)) == (seen.events, public(seen.state))
            if any(isinstance(event, events.WentDormant) for event in real.events):
                continue
            happened = [event for event in real.events if not isinstance(event, ABSENCE)]
            assert happened[: len(seen.events)] == seen.events
            if seen.is_cut_short:
                cut_short += 1
            else:
                whole += 1
                assert (happened, public(real.state)) == (seen.events, public(seen.state))
        with suppress(Refusal):
            table.apply(move)
    assert whole > 5
    assert cut_short or kind.play == "open"


@pytest.mark.django_db
def test_amending_the_last_open_battle_shows_the_turn_and_the_season_that_it_ends():
    club = in_combat(Club(options={"turns_per_season": 1}))
    before = every_row()
    changes = previewed(club, "rule", battle=1, result="attacker", reason="Seen")
    assert every_row() == before
    assert changes.marked == ["13"]
    assert "Phase: Combat phase → Season break" in changes.phase
    assert changes.journal[-2:] == ["Turn 1 ends.", "Season 1 ends."]


@pytest.mark.django_db
def test_a_preview_shows_the_next_turn_and_its_deadline_and_no_order():
    club = in_combat(Club(schedule=CALENDAR))
    ruling = {"battle": 1, "result": "attacker", "reason": "Seen"}
    plain = previewed(club, "rule", **ruling)
    club.play("B", "plan", orders=[{"type": "annex", "sector": "21"}])
    assert previewed(club, "rule", **ruling) == plain
    assert "Turn: 1 → 2" in plain.phase
    assert plain.dates == ["Deadline: Sun 10 Jan 2027, 22:00 CET → Wed 13 Jan 2027, 20:00 CET"]
    assert "secret work may be played or dropped" in plain.warning


@pytest.mark.django_db
def test_closing_a_phase_by_hand_shows_its_changes_too():
    club = in_combat(Club())
    club.play("A", "report", battle=1, result="attacker")
    page = words(visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/confirm/close_phase/"))
    assert "Sector 13: B" in page


@pytest.mark.django_db
def test_a_sector_that_went_and_came_back_has_changed_hands():
    club = Club()
    for battle, (attacker, opponent, source) in enumerate(
        [("A", 2, "10"), ("B", 1, "16"), ("A", 2, "10")], 1
    ):
        while club.campaign.to_move != 3 - opponent:
            club.organise("pass", player=club.campaign.to_move)
        club.play(attacker, "challenge", opponent=opponent, to="13", **{"from": source})
        if club.campaign.phase == "conquest":
            club.organise("close_phase")
        club.organise("rule", battle=battle, result="attacker", reason="Seen")
    draw = {"result": "draw", "reason": "A slip"}
    with refused("sector_conflict"):
        club.organise("rule", battle=1, **draw)
    assert club.organise("rule", battle=1, if_changed_hands="keep", **draw).state.owners["13"] == 1
    assert club.organise("rule", battle=3, **draw).state.owners["13"] == 2
