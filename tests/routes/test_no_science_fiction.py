"""Everything that a fantasy or historical campaign shows or sends, read in both languages."""

import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils import translation

from accounts.models import User
from campaigns.models import CalendarFeed
from campaigns.services.storyline import use_example_storyline
from campaigns.tasks import send_notices
from campaigns.wording.refusals import word_refusal
from rosters.wording import PLAIN_WORDS
from rulekit.refusal import Refusal
from scripts.messages import ROOT
from tests.campaigns.api.callers import within
from tests.campaigns.features.webhooks import conftest as discord
from tests.campaigns.features.webhooks.posting import sweep
from tests.factories import POSITION, Club, account, case
from tests.rosters.armies import COMMANDER, HACKER, TAG, TROOPER, Series
from tests.routes.walk import addresses
from tests.visitors import visitor

pytestmark = pytest.mark.django_db
channel = discord.channel

LANGUAGES = ("en", "fr")
SCIENCE_FICTION = re.compile(
    r"\b(air[ -](assault|raider)|aérien|spaceport|spatioport|hives?\b|ruches?\b|detachment"
    r"|détachement|flak|DCA\b|manufactorum|power source|énergétique|orbit|plan[eè]t|vehicle"
    r"|véhicule|atterri|deep-strik|fast attack|heavy support|HQ\b|QG\b|hack|piratage|(?-i:TAGs?\b)"
    r"|\w*drones?\b|jam(med|ming)?\b|brouill(age|e)|cube\b|shasvastii|morat\b|panoceania|wasp)",
    re.IGNORECASE,
)
SITES = {"10": "spaceport", "7": "power_source", "5": "manufactorum", "13": "hive", "1": "hive"}
# D shares no border with anybody.
LAND = {**POSITION, "D": ["far"]}
SCHEDULE = {"conquest": "P2D", "combat": "P5D"}


def read(reply):
    """What a person reads or hears: keys in addresses, classes and values stay as they are."""
    markup = reply.content.decode()
    spoken = re.findall(r'\b(?:title|alt|label|placeholder|content|data-ask)="([^"]*)"', markup)
    return unescape(" ".join([re.sub(r"<[^>]+>", " ", markup), *spoken]))


def offences(text):
    text = " ".join(text.split())
    return [text[max(m.start() - 30, 0) : m.end() + 30] for m in SCIENCE_FICTION.finditer(text)]


def walk(who, paths):
    """The science fiction at each address that answers in words."""
    client, found, answered = visitor(who), {}, 0
    for language in LANGUAGES:
        for path in paths:
            reply = client.get(path, headers={"Accept-Language": language})
            if reply.status_code == 200 and re.match("text/|image/svg", reply["Content-Type"]):
                answered += 1
                found[language, path] = offences(read(reply))
    assert answered
    return {place: words for place, words in found.items() if words}


def pages_of(club, *more):
    home = f"/campaigns/{club.slug}/"
    # A picture's text is that of the SVG from which it is made.
    own = [p for p in addresses(club) if p.startswith(home) and not p.endswith(".png")]
    return [*own, *(home + path for path in more), "/", reverse("inbox")]


def club_in(setting, **options):
    chart = case("example-map")
    sectors = [{**s, "site": SITES.get(s["id"], s.get("site"))} for s in chart["sectors"]]
    chart |= {"sectors": [*sectors, {"id": "far"}]}
    options = {"setting": setting, "turns_per_season": 1, "pair_everyone": True, **options}
    club = Club(LAND, options, start=False, map=chart, schedule=SCHEDULE)
    use_example_storyline(club.campaign, club.organiser)
    return club


def fight_from_afar(club):
    """Battle 1 is for a hive, and battle 2 is a distant attack."""
    club.challenge()
    club.play("C", "challenge", opponent=4, to="far")


def test_the_walk_finds_the_words_of_a_science_fiction_campaign():
    club = club_in("science_fiction")
    found = str(walk(club.organiser, [f"/campaigns/{club.slug}/rules/"])).lower()
    for word in ("air assault", "assaut aérien", "spaceport", "cité-ruche", "detachment"):
        assert word in found


def test_no_page_of_a_historical_campaign_has_a_word_of_science_fiction():
    club = club_in("historical")
    organiser, home = club.organiser, f"/campaigns/{club.slug}/"
    assert walk(organiser, pages_of(club, "desk/seasons/4/")) == {}

    club.organise("start")
    club.play("C", "plan", orders=[{"type": "challenge", "opponent": 4, "to": "far"}])
    pointing = [f"{home}?sector={sector}" for sector in ("far", "13", "1")]
    assert walk(club.accounts["A"], pointing) == {}
    assert walk(club.accounts["C"], [home]) == {}
    assert walk(account(), [reverse("invitation", args=[club.campaign.invitation])]) == {}

    club.challenge()
    assert club.situation.state.battles[2].is_air_assault
    corrections = [f"desk/corrections/?what={what}" for what in ("options", "site", "rewind")]
    assert walk(organiser, pages_of(club, "?as=1", "battles/2/?as=3", *corrections)) == {}

    for battle in (1, 2):
        club.organise("rule", battle=battle, result="attacker", reason="Seen")
    club.organise("advance_season")
    club.organise("finish")
    ends = [home + path for path in ("", "journal/", "chronicle/", "projector/", "players/4/")]
    assert walk(club.accounts["D"], [*ends, reverse("inbox")]) == {}


def test_no_page_of_a_fantasy_campaign_has_a_word_of_science_fiction():
    club = club_in("fantasy")
    club.organise("start")
    fight_from_afar(club)
    assert walk(club.organiser, pages_of(club)) == {}


def test_nor_has_the_map_editor_when_it_is_reached_from_such_a_campaign():
    club = club_in("historical")

    def editor_from(page, form):
        reply = visitor(club.organiser).post(page, {**form, "seed": 1, "edit_map": 1}, follow=True)
        assert reply.resolver_match.url_name == "map"
        return read(reply)

    assert offences(editor_from(reverse("change_map", args=[club.slug]), {"map": "current"})) == []
    new = {"map": club.organiser.maps.get().pk, "rules-setting": "historical"}
    assert offences(editor_from(reverse("create_campaign"), new)) == []


def test_nor_has_the_page_that_creates_one():
    form = {"rules-setting": "historical", "rules-attrition": "full", "seed": 1, "preview": 1}
    page = read(visitor(account(is_organiser=True)).post(reverse("create_campaign"), form))
    assert ("By a landing" in page, offences(page)) == (True, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_nor_has_its_mail_its_discord_channel_or_its_calendar(
    language, channel, settings, mailoutbox
):
    settings.MAIL_ENABLED = True
    club = club_in("historical")
    for person in (club.organiser, *club.accounts.values()):
        User.objects.filter(pk=person.pk).update(
            email=f"{person.username}@example.org", email_confirmed=True, language=language
        )
    within(club, "organiser").do(
        "PUT", "webhook/", {"address": channel.address, "language": language}
    )
    club.organise("start")
    fight_from_afar(club)
    send_notices()
    sweep()
    feed = CalendarFeed.objects.create(account=club.accounts["D"])
    calendar = visitor().get(reverse("calendar_feed", args=[feed.token])).content.decode()
    mail = " ".join(f"{one.subject} {one.body}" for one in mailoutbox)
    posts = " ".join(call.content for call in channel.calls)
    landing = {"en": "landing", "fr": "débarquement"}[language]
    assert ("far" in mail, landing in posts.lower(), "VEVENT" in calendar) == (True,) * 3
    assert offences(f"{mail} {posts} {calendar}") == []


def test_nor_has_a_refusal_of_a_distant_attack():
    club = club_in("historical", distant_attacks="last_resort")
    club.organise("start")
    attempts = {"stake_needed": (2, "13"), "air_assault_last_resort": (4, "far")}
    for code, (opponent, target) in attempts.items():
        with pytest.raises(Refusal) as refused:
            club.play("A", "challenge", opponent=opponent, to=target)
        assert refused.value.code == code
        for language in LANGUAGES:
            with translation.override(language):
                assert offences(word_refusal(refused.value)) == []


def test_nor_have_the_lists_and_the_strategic_phase_of_a_historical_series():
    series = Series(setting="historical", frozen=False, start=False, dice="table")
    a, home = series.accounts["A"], f"/campaigns/{series.slug}/"
    assert walk(a, [reverse("edit_list", args=[series.slug]), f"{home}rules/"]) == {}
    assert walk(series.organiser, [f"{home}desk/settings/"]) == {}
    for name in "AB":
        series.freeze(name)
    series.organise("start")
    series.fight(a={COMMANDER: "dead", TAG: "unconscious"}, b={HACKER: "dead"})
    preparing = [f"{home}battles/2/preparation/"]
    assert walk(a, preparing) == {}
    series.prepare("A", "upkeep")
    assert walk(a, preparing) == {}
    series.reach_plans()
    assert walk(a, preparing) == walk(series.accounts["B"], preparing) == {}
    series.prepare("A", "plan_covertly", plan={"actions": {"jamming": 0}, "jam": TROOPER})
    series.prepare("B", "plan_covertly", plan={})
    assert walk(a, preparing) == {}
    series.prepare("A", "roll_covert", action="jamming", die=1)
    after = [home + path for path in ("", "battles/2/", "journal/", "players/1/list/")]
    assert walk(a, preparing + after) == {}


def test_each_sentence_that_has_a_plain_form_is_still_one_that_the_rules_say():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "rosters/rules").glob("*.py"))
    assert [said for said in PLAIN_WORDS if f'say("{said}"' not in source] == []
