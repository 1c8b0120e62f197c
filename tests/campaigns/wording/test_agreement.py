"""An army's name may be singular or plural, so no word of a sentence may agree with it."""

import re
from datetime import timedelta

import pytest
from babel.messages.pofile import read_po
from django.utils import timezone

from campaigns.models import Campaign
from scripts.compiling import LOCALE
from tests.factories import Club
from tests.visitors import visitor, words

PLACES = ("campaigns/", "templates/campaigns/", "templates/notices/", "templates/admin/")
ARMY = (
    r"%\((?:ally|army|attacker|defender|first|loser|name|opponent|players?|preparing|second"
    r"|teams?|to_act|winners)\)s(?:</\w+>)?"
)
# The verb's subject is something else: a sector, a battle, "the list of X", or "X and Y".
OTHER_SUBJECT = re.compile(
    rf"\b(?:[Ss]ector|against|and|of|win for|[Ss]ecteur|campagne|contre|et) {ARMY}"
)
# Here the placeholder is a campaign, an account, a model or a number.
NOT_ARMIES = {
    "%(name)s is deleted.",
    "%(players)s players need at least %(needed)s sectors to deploy, five each. This map has "
    "%(sectors)s.",
    "Dealing to %(players)s players takes %(needed)s territories, and the list has %(sectors)s. "
    "Add some, or deal fewer to each in the house rules.",
    "Territories: %(listed)s. Dealing to %(players)s players takes %(dealt)s.",
    "%(name)s now stands at: %(stage)s.",
    "%(name)s already has an army in this campaign.",
    "%(name)s had no upkeep, and is at −3 in this battle.",
    "%(name)s is jammed, and cannot be fielded.",
}
ENGLISH = re.compile(
    rf"{ARMY} (?:(?:also|already|now|still) )?(?!(?:as|this|points)\b)(?:are|were|have|do|\w+s)\b"
)
# Every French verb agrees, so this lists the words that may follow a name.
FRENCH = re.compile(
    rf"{ARMY} (?!(?:à|au|avec|contre|dans|en|et|ou|ici|points|pour|sur|ce tour-ci)\b)[^\W\d]"
)


def agrees(verb, text):
    return bool(verb.search(OTHER_SUBJECT.sub("", text)))


def forms(value):
    return (value,) if isinstance(value, str) else value


@pytest.fixture(scope="module")
def messages():
    with (LOCALE / "fr/LC_MESSAGES/django.po").open("rb") as file:
        found = [m for m in read_po(file) if any(at.startswith(PLACES) for at, _ in m.locations)]
    assert {m.id for m in found} >= NOT_ARMIES
    return [m for m in found if m.id not in NOT_ARMIES]


@pytest.mark.parametrize(
    ("verb", "text", "expected"),
    [
        (ENGLISH, "%(player)s challenges you", True),
        (ENGLISH, "If %(player)s now has it", True),
        (ENGLISH, "%(player)s challenged you", False),
        (FRENCH, "%(player)s vous défie", True),
        (FRENCH, "%(player)s n’a plus de territoire.", True),
        (FRENCH, "Défi lancé par %(player)s contre %(opponent)s", False),
    ],
)
def test_the_scan_knows_a_verb_that_agrees(verb, text, expected):
    assert agrees(verb, text) == expected


def test_no_english_verb_agrees_with_an_army(messages):
    # A plural form is for several armies.
    assert [m.id for m in messages if agrees(ENGLISH, forms(m.id)[0])] == []


def test_no_french_verb_agrees_with_an_army(messages):
    assert [text for m in messages for text in forms(m.string) if agrees(FRENCH, text)] == []


@pytest.mark.django_db
def test_the_chronicle_names_everyone_in_a_recorded_game():
    club = Club(options={"play": "open", "recorded_games": True})
    club.organise("record_game", sides=[[1, 3], [2, "Sam"]], winner=0)
    page = words(visitor(club.organiser).get(f"/campaigns/{club.slug}/chronicle/"))
    assert re.search(r"A recorded game A\W+(and )?C against B\W+(and )?Sam", page)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("play", "path", "sentence"),
    [
        ({}, "", "La phase se termine le"),
        ({}, "club-night/", "La phase se termine le"),
        ({"play": "open"}, "club-night/", "Le tour se termine le"),
    ],
)
def test_a_date_is_part_of_its_sentence(play, path, sentence):
    club = Club(options=play)
    Campaign.objects.filter(pk=club.pk).update(deadline=timezone.now() + timedelta(days=2))
    reader = visitor(club.organiser)
    page = reader.get(f"/campaigns/{club.slug}/{path}", headers={"Accept-Language": "fr"})
    assert f"{sentence} <time " in page.text
