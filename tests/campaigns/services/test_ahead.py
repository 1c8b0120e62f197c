from datetime import timedelta

import pytest
from django.db import connection

from campaigns.rules import deployment, engine
from campaigns.rules.moves import ClosePhase
from campaigns.services import ahead, rows, seats
from campaigns.services.change import changing
from campaigns.services.play import make_move
from campaigns.services.specs import NewSeat
from tests.factories import Club

pytestmark = pytest.mark.django_db


def deploying(**spec):
    schedule = {"conquest": "P3D", "combat": "P4D"}
    return Club({"A": [], "B": []}, capacity=ahead.MANY_PLAYERS, schedule=schedule, **spec)


@pytest.mark.parametrize("by", ["organiser", "clock"])
def test_many_picks_are_made_before_the_lock_is_taken(monkeypatch, by):
    club, depths, pick_for = deploying(), [], deployment.pick_for

    def noted(*args):
        depths.append(len(connection.atomic_blocks))
        return pick_for(*args)

    monkeypatch.setattr(deployment, "pick_for", noted)
    if by == "organiser":
        make_move(club.campaign, club.organiser, ClosePhase())
    else:
        with changing(club.pk, None, club.campaign.deadline + timedelta(seconds=1)):
            pass
    assert depths == [len(connection.atomic_blocks)] * 4
    assert (club.campaign.phase, len(club.situation.state.owners)) == ("conquest", 10)


def test_sectors_written_whole_read_back_as_the_rules_left_them(monkeypatch):
    monkeypatch.setattr(rows, "MANY_SECTORS", 1)
    club = deploying()
    before = club.campaign.sectors.count()
    assert club.organise("close_phase").state == club.situation.state
    assert club.campaign.sectors.count() == before


def test_what_was_played_ahead_is_dropped_if_the_campaign_changed_meanwhile(monkeypatch):
    club, play = deploying(start=False), engine.play

    def overtaken(*args):
        monkeypatch.undo()
        seats.add_seat(club.campaign, club.organiser, NewSeat(name="Late"))
        return play(*args)

    monkeypatch.setattr(engine, "play", overtaken)
    assert sorted(club.organise("start").state.progress.order) == [1, 2, 3]
