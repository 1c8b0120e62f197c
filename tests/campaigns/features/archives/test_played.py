"""Whatever play can produce, an import must take."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.features.archives.selector import export
from campaigns.models import Campaign
from campaigns.rules.moves import Rewind, Start
from campaigns.selectors.journal import entries
from campaigns.selectors.situation import read
from campaigns.services import clock
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from rulekit.refusal import Refusal
from tests.campaigns.features.archives.rich import arrive, document, moved
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import (
    random_campaign,
    random_move,
    random_story,
    random_wait,
)
from tests.campaigns.rules.table import MONDAY
from tests.factories import Club, account
from tests.rosters.armies import TROOPER, AttritionClub, Series
from tests.rosters.test_played_campaigns import random_options, stray_move

pytestmark = pytest.mark.django_db


def journal(campaign):
    told = entries(read(campaign), size=campaign.version)
    return {entry.number: [line.text for line in entry.lines] for entry in told}


def test_a_series_arrives_with_the_rolls_of_its_strategic_phase():
    series = Series(dice="table")
    series.fight(a={TROOPER: "dead"})
    series.reach_plans()
    told = journal(arrive(export(series.campaign))[0])
    assert told == journal(series.campaign)
    assert any("A: Lamplighter recovered (1 against 5)." in lines for lines in told.values())


def test_the_farthest_deadline_arrives():
    club = Club()
    club.organise("set_deadline", at="2999-01-01T00:00:00Z")
    assert moved(club).deadline.year == 2999


@pytest.mark.parametrize("seed", range(6))
def test_a_campaign_played_at_random_arrives_with_its_whole_journal(time_machine, seed):
    time_machine.move_to(MONDAY, tick=False)
    rng = Random(seed)
    if seed % 3:
        options = random_options(rng)
        club = Series(frozen=False, **options) if seed % 3 == 1 else AttritionClub(options)
        organiser, choose = club.organiser, stray_move
        club.campaign.players.update(account=None)
    else:
        organiser, choose, spec = account(is_organiser=True), random_move, random_campaign(rng)
        create_campaign(organiser, spec)
        Campaign.objects.update(story=random_story([s.id for s in spec.map.sectors], rng))
    Campaign.objects.update(seed=str(seed))
    played = Campaign.objects.filter(pk=Campaign.objects.get().pk)
    with suppress(Refusal):
        make_move(played.get(), organiser, Start())
    for step in range(1, 91):
        game = read(played.get()).game
        if (now := random_wait(game, rng)) > game.now:
            time_machine.move_to(now)
            # The traveller goes by a float, which can fall just short of the deadline.
            time_machine.shift(0.001)
            clock.settle_if_due(played.get().pk)
        move = choose(read(played.get()).game, rng)
        if step == 70:
            move = Rewind(to=rng.randint(1, played.get().version), reason="A slip")
        with suppress(Refusal):
            make_move(played.get(), organiser, move)
        if step % 30 == 0:
            arrived, _ = arrive(export(played.get()))
            assert journal(played.get()).items() <= journal(arrived).items()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.claims], ids=str)
def test_a_campaign_arrives_whole_in_every_way_of_playing(time_machine, kind):
    time_machine.move_to(MONDAY, tick=False)
    rng, organiser = Random(f"archive {kind}"), account(is_organiser=True)
    played = Campaign.objects.filter(pk=create_campaign(organiser, club_campaign(rng, kind)).pk)
    played.update(seed=str(kind))
    make_move(played.get(), organiser, Start())
    for step in range(70):
        situation = read(played.get())
        move = club_move(situation.game, rng)
        if step == 60:
            move = Rewind(to=situation.campaign.version - 3, reason="A slip")
        with suppress(Refusal):
            make_move(situation.campaign, organiser, move)
    arrived, _ = arrive(export(played.get()))
    assert journal(played.get()).items() <= journal(arrived).items()
    sent, kept = document(played.get()), document(arrived)
    assert sent["battles"]
    for part in ("players", "sectors", "battles"):
        assert kept[part] == sent[part]
    assert kept["campaign"]["options"] == sent["campaign"]["options"]


def test_sealed_orders_stay_behind_and_are_asked_for_again():
    club = Club(options={"play": "sealed"})
    club.play("A", "plan", orders=[{"type": "annex", "sector": "6"}])
    state = read(moved(club)).state
    assert (state.progress.ready, sorted(state.progress.unready)) == ((), [1, 2, 3])
    assert state.seats[1].plan == ()
