"""A side's name may be plural, so nothing agrees with it: today, or in what 0.1.0 stored."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from missions.models import TableEntry
from rulekit.former_words import JOINED, REWORDED
from rulekit.words import Words
from tests.missions.tables import fighting
from web.words import word

ROOT = Path(__file__).parents[2]
SHARE = ("missions/", "templates/missions/", "rosters/")
NAMES = {"a": "Les Loups", "b": "Les Aigles"}
NAME = r"%\((?:side|rival|winner|asker|undoer|host|guest|battalion)\)s"
AGREES = {
    # After "of", the subject is the noun before.
    "en": rf"(?<!of ){NAME}(?:,? who)? (?:are|were|have|do|\w+s)\b|{NAME}[’']s"
    rf"|{NAME}[^.]*\b(?:its|their)\b",
    "fr": rf"(?<!par )(?<!pour )(?<!contre ){NAME} (?!(?:pour|contre|et)\b)\w|{NAME},? qui\b"
    rf"|\b(?:de|à|que) {NAME}",
}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.fixture(scope="module")
def messages():
    with (ROOT / "locale/fr/LC_MESSAGES/django.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


@pytest.fixture(scope="module")
def templates(messages):
    return {text for message in messages for text in forms(message.id)}


@pytest.mark.parametrize("language", AGREES)
def test_nothing_agrees_with_a_name(messages, language):
    ours = [m for m in messages if any(path.startswith(SHARE) for path, _ in m.locations)]
    texts = [text for m in ours for text in forms(m.id if language == "en" else m.string)]
    assert any(re.search(NAME, text) for text in texts)
    assert [text for text in texts if re.search(AGREES[language], text)] == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "%(side)s loses a unit."),
        ("en", "%(winner)s is ahead."),
        ("en", "%(side)s lost its camp."),
        ("en", "%(side)s’s corner"),
        ("en", "The lot falls to %(side)s, who opens the bidding."),
        ("fr", "%(side)s a perdu."),
        ("fr", "Le sort désigne %(side)s, qui ouvre les enchères."),
        ("fr", "La phase de %(side)s"),
    ],
)
def test_the_scan_knows_a_fault(language, text):
    assert re.search(AGREES[language], text)


def test_each_former_sentence_leads_to_a_translated_one_that_needs_no_new_value(templates):
    joined = [(old, new) for old, (_, wholes) in JOINED.items() for new in wholes.values()]
    for old, new in (*REWORDED.items(), *joined):
        assert old not in templates
        assert new in templates
        assert set(re.findall(r"%\(\w+\)s", new)) <= set(re.findall(r"%\(\w+\)s", old))


@pytest.mark.parametrize(
    ("stored", "english", "french"),
    [
        (
            {"template": "%(side)s loses a unit: 2 points.", "params": {"side": "a"}},
            "Les Loups lost a unit: 2 points.",
            "Unité perdue par Les Loups : 2 points.",
        ),
        (
            {
                "template": "%(side)s gets %(who)s through: %(count)s point against %(rival)s.",
                "plural": "%(side)s gets %(who)s through: %(count)s points against %(rival)s.",
                "params": {"count": 3, "side": "a", "rival": "b", "who": {"template": "a general"}},
            },
            "Les Loups got a general through: 3 points against Les Aigles.",
            "Les Loups : sortie d’un général, soit 3 points contre Les Aigles.",
        ),
        (
            {
                "template": "%(side)s: %(what)s %(outcome)s (%(die)s against %(target)s).",
                "params": {
                    "side": "a",
                    "what": {"template": "Jamming"},
                    "outcome": {"template": "fails"},
                    "die": 17,
                    "target": 10,
                },
            },
            "Les Loups: “Jamming” failed (17 against 10).",
            "Les Loups : l’action « Brouillage » échoue (17 contre 10).",
        ),
        (
            {
                "template": "%(side)s ends its phase of turn %(turn)s. %(objective)s.",
                "params": {
                    "side": "b",
                    "turn": 2,
                    "objective": {"template": "Has troops in the gully"},
                },
            },
            "Les Aigles ended the phase in turn 2. Troops in the gully.",
            "Les Aigles : fin de phase, au tour 2. Des troupes dans la ravine.",
        ),
    ],
)
def test_a_stored_sentence_reads_in_todays_words(stored, english, french):
    words = msgspec.convert(stored, Words)
    assert word(words, NAMES) == english
    with translation.override("fr"):
        assert word(words, NAMES).replace("\xa0", " ") == french


def test_all_the_news_of_a_released_series_is_still_translated():
    news = []

    def collect(found):
        if "news" in found:
            news.append(msgspec.convert(found["news"], Words))
        return found

    archive = ROOT / "tests/releases/0.1.0/series.salient.json"
    json.loads(archive.read_text(encoding="utf-8"), object_hook=collect)
    assert any(words.template in REWORDED for words in news)
    for words in news:
        named = msgspec.structs.replace(words, params={**words.params, "side": "a"})
        english = word(named, NAMES)
        with translation.override("fr"):
            assert word(named, NAMES) != english


@pytest.mark.django_db
def test_an_old_table_reads_in_french(client):
    ann, _ = fighting()
    line = {"template": "%(side)s seals a bid.", "params": {"side": "b"}}
    TableEntry.objects.filter(sealed=True, side="b").update(lines=[line])
    page = client.get(ann.seat.table.url("a"), headers={"accept-language": "fr"})
    assert "Enchère secrète déposée par Bob." in page.text
