"""A campaign with some of everything that an archive holds, and ways to look at an import."""

import json
from datetime import timedelta

import msgspec
from django.utils import timezone

from atlas.pictures import keep_picture
from campaigns.features.archives.importing import import_archive
from campaigns.features.archives.selector import export
from campaigns.features.attached_lists.service import attach_list
from campaigns.features.photos.service import add_photo
from campaigns.models import Campaign
from campaigns.rules.moves import Move
from campaigns.rules.pool import Pool
from campaigns.rules.storyline import Artefact, Season
from campaigns.services.missions import set_pool
from campaigns.services.play import make_move
from campaigns.services.storyline import set_storyline
from missions.services.own import write
from missions.writing import Draft
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import account
from tests.rosters.armies import TAG, TROOPER, AttritionClub
from tests.rosters.builder_files import army_file
from tests.visitors import visitor


def rich_club():
    """In turn 2, after a battle with losses and a rewind, with a second battle declared."""
    club = AttritionClub(start=False, schedule={"conquest": "P2D", "combat": "P5D"})
    organiser, first = club.organiser, club.accounts["A"]
    club.campaign.maps.update(picture=keep_picture(snapshot("tan", (400, 300))))
    ambush = write(organiser, Draft("Ambush at the ford", victory="Hold the ford."))
    set_pool(club.campaign, organiser, Pool((ambush.slug,)))
    crown = Artefact("The Iron Crown", "13", "Its bearer never routs.", support=25, points=1)
    story = [
        Season("Thaw", "The passes open.", artefacts=(crown,)),
        Season("Été", "A traitor is unmasked.", missions=(ambush.slug,)),
    ]
    set_storyline(club.campaign, organiser, story)
    club.organise("start")
    club.challenge()
    club.play("C", "pass")
    attach_list(club.campaign, first, 1, None, army_file(Pikes=120))
    add_photo(club.campaign, first, 1, None, snapshot(), "The ford at dawn")
    club.fight(a={TROOPER: "dead"}, b={TAG: "unconscious"})
    club.campaign.challenges.update(attacker_story="We crossed before light.")
    version = club.campaign.version
    club.organise("close_phase")
    club.organise("rewind", to=version, reason="Closed too soon")
    while club.campaign.to_move != 1:
        club.play("ABC"[club.campaign.to_move - 1], "pass")
    club.play("A", "challenge", opponent=2, to="8", **{"from": "13"})
    return club


def moved(club, days=0):
    later = timezone.now() + timedelta(days=days)
    return import_archive(export(club.campaign), club.organiser, later).campaign


def document(campaign):
    return json.loads(export(campaign))


def move(campaign, who, kind, **fields):
    fresh = Campaign.objects.get(pk=campaign.pk)
    return make_move(fresh, who, msgspec.convert({"type": kind, **fields}, Move))


def arrive(data):
    organiser = account(is_organiser=True)
    return import_archive(data, organiser).campaign, organiser


def open_pages(campaign, organiser):
    client = visitor(organiser)
    pages = [
        "",
        "?as=1",
        "desk/",
        "journal/",
        "chronicle/",
        "rules/",
        "players/1/",
        "desk/seasons/",
    ]
    pages += ["players/1/list/", "desk/settings/", "desk/corrections/", "desk/archive/"]
    for number in campaign.challenges.values_list("number", flat=True):
        pages += [f"battles/{number}/?as=1", f"battles/{number}/preparation/?as=1"]
    return {page: client.get(campaign.get_absolute_url() + page).status_code for page in pages}
