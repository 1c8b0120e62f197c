import gettext
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django import conf
from django.apps import apps
from django.utils import translation

from scripts.compiling import LOCALE
from scripts.messages import extracted
from tests.factories import Club
from tests.visitors import visitor, words
from web.local_times import word_moment

FILES = sorted(LOCALE.glob("*/LC_MESSAGES/django.po"))
FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.5"}


@pytest.fixture(scope="module", params=FILES, ids=lambda path: path.parts[-3])
def catalog(request):
    with request.param.open("rb") as file:
        return read_po(file)


def forms(value):
    return (value,) if isinstance(value, str) else value


def marks(text):
    return set(re.findall(r"%\(\w+\)\+?[sd]|%[sd%]|\{\w+\}|</?\w+", text))


def test_every_message_in_the_source_is_translated_and_none_is_fuzzy(catalog):
    def is_done(message):
        found = catalog.get(message.id, message.context)
        return found and not found.fuzzy and all(forms(found.string))

    # `make messages` adds them to the file.
    assert [message.id for message in extracted() if message.id and not is_done(message)] == []


def test_translations_keep_their_placeholders_and_tags(catalog):
    wrong = [
        translated
        for message in catalog
        for translated in (forms(message.string) if message.id else ())
        if marks(translated) not in map(marks, forms(message.id))
    ]
    assert wrong == []


def test_a_translation_cannot_break_out_of_an_attribute(catalog):
    """Django treats a template's translated text as safe."""
    texts = [(str(m.id), text) for m in catalog if m.id for text in forms(m.string)]
    assert [text for source, text in texts if '"' in text and '"' not in source] == []


@pytest.mark.django_db
def test_the_language_follows_the_person_and_then_the_browser():
    club = Club()
    person, path = club.accounts["A"], f"/campaigns/{club.slug}/"
    assert "À vous de jouer" in words(visitor(person).get(path, headers=FRENCH))
    for language, browser, text in (("en", FRENCH, "Your go"), ("fr", {}, "À vous de jouer")):
        person.language = language
        person.save()
        assert text in words(visitor(person).get(path, headers=browser))


@pytest.mark.django_db
def test_the_game_is_told_in_the_players_own_terms():
    club = Club()
    club.challenge()
    player, home = visitor(club.accounts["B"]), f"/campaigns/{club.slug}/"
    rules = words(player.get(f"{home}rules/", headers=FRENCH)).lower()
    for term in ("défi", "état d’alerte", "ligne de front", "soutien", "seigneur de guerre"):
        assert term in rules
    assert "Défi lancé par A contre B" in words(player.get(f"{home}journal/", headers=FRENCH))
    assert "brouillard" in words(player.get("/missions/morning-fog/", headers=FRENCH)).lower()
    move = {"type": "annex", "sector": "6"}
    refused = player.post(f"/api/v1{home}moves/", move, "application/json", headers=FRENCH)
    assert "bataille" in refused.json()["detail"]


def test_french_has_its_own_plural():
    with translation.override("fr"):
        one, many = "Worth %(value)s point", "Worth %(value)s points"
        texts = [translation.ngettext(one, many, count) for count in (0, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    assert {one, many}.isdisjoint(texts)


def test_no_word_of_ours_replaces_one_of_djangos_that_means_something_else(catalog):
    """Our catalogue comes first, so an emblem called "Sun" would rename Sunday. Use a context."""
    same_meaning = {"Email address", "Log in", "Log out", "None", "Remove", "created"}
    folders = [Path(app.path) for app in apps.get_app_configs()] + [Path(conf.__file__).parent]
    replaced = set()
    for folder in folders:
        for path in folder.glob(f"locale/{catalog.locale}/LC_MESSAGES/django.mo"):
            with path.open("rb") as file:
                theirs = gettext.GNUTranslations(file)
            for ours in catalog:
                is_plain = ours.id and not ours.context and not ours.pluralizable
                if is_plain and theirs.gettext(ours.id) not in (ours.id, ours.string):
                    replaced.add(ours.id)
    assert replaced == same_meaning


def test_french_puts_no_word_that_elides_or_contracts_before_a_name():
    """A name is the player's own, and would give "de Anaïs" or "à Les Écorcheurs"."""
    not_names = re.compile(
        "address|allowance|bid|count|die|distance|edge|fewer|initiative|largest|least|limit|losses"
        "|most.*|move|over|points|pushed|rows|shapes|share|spare|threshold|total|turns|units"
    )
    before = re.compile(r"\b(?:de|à|que)\s(?:<\w+>)?%\((\w+)\)", re.IGNORECASE)
    with (LOCALE / "fr/LC_MESSAGES/django.po").open("rb") as file:
        texts = [text for message in read_po(file) for text in forms(message.string)]
    assert [t for t in texts if not all(map(not_names.fullmatch, before.findall(t)))] == []
    # These would be followed by a name in the template.
    assert [text for text in texts if re.search(r"\b(de|que)$", text)] == []


def test_a_french_date_is_written_as_french_writes_it():
    with translation.override("fr"):
        worded = word_moment(datetime(2027, 4, 25, 20, tzinfo=UTC), "Europe/Paris")
    assert worded == "dim. 25 avr. 2027, 22:00 CEST"


def test_a_message_that_has_a_plural_is_also_compiled_alone():
    """Newer Pythons hide the lack by falling back on the plural, so this reads the table."""
    with (LOCALE / "fr/LC_MESSAGES/django.mo").open("rb") as file:
        table = gettext.GNUTranslations(file)._catalog
    assert (table["Victory"], table["Victory", 1]) == ("Victoire", "Victoire partagée")
