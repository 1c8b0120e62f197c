"""A database may return unordered rows as it likes, and PostgreSQL changes its mind as it runs."""

import re

import pytest
from django.db import connection

from missions.services.tournaments import Announcement, announce
from tests.factories import Club, account
from tests.missions.tournaments import LISTED
from tests.rosters.armies import AttritionClub
from tests.routes.walk import who_can_tell
from tests.visitors import visitor, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_child_processes")]


def read_rows(another_way):
    on, off = ("on", "off") if another_way else ("off", "on")
    settings = {
        "sqlite": [f"PRAGMA reverse_unordered_selects = {on}"],
        "postgresql": [
            f"SET LOCAL enable_seqscan = {on}",
            f"SET LOCAL enable_indexscan = {off}",
            "SET LOCAL enable_bitmapscan = off",
        ],
    }
    with connection.cursor() as cursor:
        for setting in settings[connection.vendor]:
            cursor.execute(setting)


@pytest.fixture(autouse=True)
def _the_usual_way_afterwards(db):
    yield
    read_rows(another_way=False)


def test_no_answer_depends_on_how_the_database_finds_its_rows():
    club = AttritionClub(visibility="public")
    club.challenge()
    club.fight()
    # The capture moves a sector's row to the end of PostgreSQL's table.
    club.organise("close_phase")
    club.organise("close_phase")
    assert who_can_tell(club, lambda: read_rows(False), lambda: read_rows(True)) == {}


@pytest.mark.parametrize("another_way", [False, True])
def test_deleting_an_account_lists_its_campaigns_oldest_first(another_way):
    leaver, names = account(), ["Winter war", "Autumn war"]
    for name in names:
        campaign = Club(name=name).campaign
        campaign.players.filter(number=1).update(account=leaver)
        campaign.organisers.set([leaver])
    read_rows(another_way)
    owner = visitor(account(is_superuser=True, is_staff=True))
    page = words(owner.get(f"/admin/accounts/user/{leaver.pk}/delete/"))
    # Once for the seats, and once for the campaigns left with no organiser.
    assert re.findall("|".join(names), page) == names * 2


@pytest.mark.parametrize("another_way", [False, True])
def test_leaving_lists_tournaments_oldest_first(another_way):
    leaver, names = account(is_organiser=True), ["Winter open", "Autumn open"]
    first, _ = (announce(leaver, Announcement(**LISTED | {"name": name})) for name in names)
    # Saving moves the row to the end of PostgreSQL's table.
    first.save()
    read_rows(another_way)
    stays = " ".join(visitor(leaver).get("/api/v1/me/deletion/").json()["stays"])
    assert re.findall("|".join(names), stays) == names
