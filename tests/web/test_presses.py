import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from campaigns.models import Player
from tests.factories import Club
from tests.visitors import visitor
from web import presses
from web.models import Press

pytestmark = pytest.mark.django_db


def add_army(client, club, name="Late", press="one", **headers):
    address = f"/campaigns/{club.slug}/desk/players/"
    return client.post(address, {"name": name, "press": press}, headers=headers)


def test_a_press_that_arrives_twice_is_carried_out_once_and_leads_to_the_same_place():
    club = Club()
    organiser = visitor(club.organiser)
    first, second = (add_army(organiser, club) for _ in range(2))
    assert first["Location"] == second["Location"]
    assert "already called" not in organiser.get(second["Location"]).text
    assert Player.objects.filter(name="Late").count() == 1


def test_a_refused_press_is_judged_afresh_and_its_draft_is_kept():
    club = Club()
    organiser = visitor(club.organiser)
    assert "taken" not in add_army(organiser, club, "A").cookies
    assert not Press.objects.exists()
    organiser.get("/")
    assert add_army(organiser, club).cookies["taken"].value == "1"


def test_a_press_queued_for_one_account_is_not_carried_out_for_another():
    club = Club()
    for client in (visitor(club.organiser), visitor()):
        reply = add_army(client, club, **{"X-Account": str(club.accounts["A"].pk)})
        assert reply.status_code == 401
    assert not Player.objects.filter(name="Late").exists()


def test_a_press_under_way_is_waited_for_until_it_is_taken_to_have_died(monkeypatch):
    monkeypatch.setattr(presses, "WAITS", 1)
    assert presses.begin("key") is None
    assert presses.begin("key").status_code == 503
    Press.objects.update(at=timezone.now() - presses.ABANDONED * 2)
    assert presses.begin("key") is None


def test_only_old_presses_are_forgotten():
    for days in (1, 61):
        Press.objects.create(key=days, at=timezone.now() - timedelta(days=days))
    presses.forget_old()
    assert [press.key for press in Press.objects.all()] == ["1"]


def test_every_form_says_whether_it_is_queued():
    templates = Path(__file__).parents[2] / "templates"
    silent = [
        path.relative_to(templates).as_posix()
        for path in templates.rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*', path.read_text(encoding="utf-8"))
        if "admin" not in path.relative_to(templates).parts
        and not re.search("data-live|data-leaves", form)
    ]
    assert silent == []
