import json
import os
from random import Random

import pytest
from django.apps import apps
from django.db import transaction

from campaigns.features.archives.importing import import_archive
from campaigns.features.archives.selector import export
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from tests.campaigns.features.archives.rich import open_pages, rich_club
from tests.factories import Club

pytestmark = pytest.mark.django_db

ROUNDS = int(os.environ.get("SALIENT_FUZZ_ROUNDS", "60"))
ODD = [None, True, -1, 0, 1, 2, 3, 99, 2**40, "", "13", "nowhere", "\0", "%(x)9s", "x" * 99, [], {}]


def row_counts():
    return [model._base_manager.count() for model in apps.get_models()]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list) and key not in ("map", "models"):
            yield from places(value[key])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b"salient-archive", b"shopping", "not a Salient archive"),
        (b'"format":1', b'"format":2', "newer Salient"),
        (b'"picture":null', b"", "damaged"),
        (b'"to_move":1', b'"to_move":9', "a player who has no seat"),
        (b'"hidden":[]', b'"hidden":["Atlantis"]', "not on its map"),
        (b'"team":""', rb'"team":"\u0000"', "control characters"),
        (b'"won":0', b'"won":99999999999', "too large"),
        (b"pitched-battle", b"lost-mission", "lost-mission"),
        (b'"restore":{', b'"restore":{"seats":{"1":{"x":' + b"[" * 99 + b"]" * 99 + b"}},", "deep"),
    ],
    ids=range(9),
)
def test_a_bad_archive_gets_one_line_and_changes_nothing(old, new, said):
    club = Club()
    data, before = export(club.campaign), row_counts()
    with pytest.raises(Refusal) as refusal:
        import_archive(data.replace(old, new), club.organiser)
    assert said in word_refusal(refusal.value)
    assert row_counts() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_archive_that_windows_saved_again_is_not_refused(encoding):
    club = Club()
    text = export(club.campaign).decode().replace('"team":""', '"team":"Île"')
    campaign = import_archive(text.encode(encoding), club.organiser).campaign
    assert '"team":"Île"' in export(campaign).decode()


@pytest.mark.parametrize("part", ["journal", "lists"])
def test_an_archive_that_names_a_battle_never_declared_is_refused(part):
    club = rich_club()
    archive = json.loads(export(club.campaign))
    next(holder for holder, key in places(archive[part]) if key == "battle")["battle"] = -1
    with pytest.raises(Refusal) as refusal:
        import_archive(json.dumps(archive).encode(), club.organiser)
    assert "wrongly numbered" in word_refusal(refusal.value)


@pytest.mark.usefixtures("no_child_processes")
def test_a_mutated_archive_is_refused_or_makes_a_campaign_whose_pages_open():
    club, rng, outcomes = rich_club(), Random(7), set()
    data, before = export(club.campaign), row_counts()
    for _ in range(ROUNDS):
        archive = json.loads(data)
        part = rng.choice(["campaign", "progress", "players", "battles", "lists", "journal"])
        holder, key = rng.choice(list(places(archive[part])))
        alike = [odd for odd in ODD if type(odd) is type(holder[key])]
        holder[key] = rng.choice(alike if alike and rng.random() < 0.6 else ODD)
        with transaction.atomic():
            try:
                campaign = import_archive(json.dumps(archive).encode(), club.organiser).campaign
            except Refusal as refusal:
                assert "\n" not in word_refusal(refusal)
                assert row_counts() == before
                outcomes.add("refused")
            else:
                assert set(open_pages(campaign, club.organiser).values()) <= {200, 404}, holder
                outcomes.add("imported")
            transaction.set_rollback(True)
    assert outcomes == {"refused", "imported"}
