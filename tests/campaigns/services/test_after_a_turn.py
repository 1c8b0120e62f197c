"""“After turn N” is the state when turn N ended."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.features.chronicle.history import frames
from campaigns.features.chronicle.selector import chronicle
from campaigns.models import Campaign
from campaigns.rules import absence
from campaigns.rules.moves import ClosePhase, Finish, Start
from campaigns.rules.standings import points
from campaigns.selectors.situation import read
from campaigns.services import setup
from campaigns.services.play import make_move
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import random_story
from tests.campaigns.services.records import in_combat, told
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", KINDS[::2], ids=str)
def test_in_random_play_each_frame_is_the_game_as_its_turn_ended(kind, monkeypatch):
    rng, organiser, ended = Random(f"after {kind}"), account(is_organiser=True), {}
    spec = club_campaign(rng, kind)
    setup.create_campaign(organiser, spec)
    story = random_story([sector.id for sector in spec.map.sectors], rng)
    Campaign.objects.update(story=story, seed=str(kind))
    count_misses = absence.count_misses

    def watched(game):
        count_misses(game)
        ended[game.progress.turn] = dict(game.owners), {n: points(game, n) for n in game.seats}

    monkeypatch.setattr(absence, "count_misses", watched)
    situation = make_move(Campaign.objects.get(), organiser, Start())
    for step in range(90):
        move = club_move(situation.game, rng) if step % 8 else ClosePhase()
        with suppress(Refusal):
            if not isinstance(move, Finish):
                situation = make_move(situation.campaign, organiser, move)
    past = [frame for frame in frames(read(Campaign.objects.get()))[:-1] if frame.moment == "turn"]
    assert past
    for frame in past:
        assert (frame.owners, frame.points) == ended[frame.turn]


def test_an_order_played_as_the_next_turn_opens_is_not_counted():
    club = in_combat(Club())
    club.play("B", "plan", orders=[{"type": "annex", "sector": "21"}])
    assert club.organise("rule", battle=1, result="attacker", reason="Seen").state.owners["21"] == 2
    after = chronicle(club.situation).positions[1]
    assert (after.turn, after.owners["13"], after.owners.get("21")) == (1, 1, None)
    assert "You lost 13. You hold 4 sectors." in told(club, "B")[0]


def test_a_turn_that_had_only_just_opened_at_the_finish_is_not_listed():
    club = in_combat(Club(options={"turns_per_season": 1}))
    club.organise("rule", battle=1, result="attacker", reason="Seen")
    club.organise("advance_season")
    story = chronicle(club.organise("finish"))
    assert [[turn.turn for turn in season.turns] for season in story.seasons] == [[1]]
    assert story.positions[-1].turn == 1
