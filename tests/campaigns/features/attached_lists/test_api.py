import re
from base64 import b64encode

import msgspec
import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import AttachedList
from campaigns.services.seats import vacate_seats
from rosters.rules.preparation import Preparation, Roll
from rosters.rules.sums import Term
from rulekit.words import verbatim
from tests.campaigns.api.callers import within
from tests.factories import Club
from tests.rosters.builder_files import army_file
from tests.rosters.exported_lists import APP, WTC

pytestmark = pytest.mark.django_db
LISTS = "battles/1/lists/"


@pytest.fixture
def club():
    club = Club(visibility="public")
    club.challenge()
    return club


def upload(**units):
    return {"data": b64encode(army_file(**units)).decode()}


def attach(club, **units):
    return within(club, "A").do("PUT", LISTS, upload(**units))[0]


def test_a_list_is_checked_against_army_points_plus_support(club):
    limit = club.situation.setup.options.army_points + 100
    exact, over = attach(club, Pikes=limit), attach(club, Pikes=limit, Drum=0.1)
    assert (exact["allowance"], exact["army"]["over"], exact["army"]["spare"]) == (limit, 0, 0)
    assert over["army"]["over"] == 0.1
    assert "flees" not in str(AttachedList.objects.get().army)


@pytest.mark.parametrize("who", ["B", None, "organiser"])
def test_others_get_the_same_output_whatever_the_list(club, who):
    caller, browser = within(club, who), Client()
    if who:
        browser.force_login(club.accounts.get(who, club.organiser))

    def output():
        pages = ["", "journal/", "battles/1/", "battles/1/?as=1"]
        replies = [caller.get(path) for path in ("", "journal/", "battles/1/", LISTS)]
        replies += [browser.get(f"/campaigns/{club.slug}/{page}") for page in pages]
        assert {reply.status_code for reply in replies} == {200}
        # Forms' tokens and keys are random.
        return [(r.get("ETag"), re.sub(r'value="[\w-]{16,}"', "", r.text)) for r in replies]

    attach(club, Pikes=5)
    before = output()
    attach(club, Dragons=9000, Drum=1)
    assert output() == before
    seen = caller.read(LISTS)[0]
    assert (seen["attached"], seen["army"]) == (True, None)


def test_a_replacement_changes_its_owners_etag_and_not_the_journal(club):
    version, owner = club.campaign.version, within(club, "A")
    attach(club, Pikes=5)
    etag = owner.get()["ETag"]
    attach(club, Pikes=6)
    assert owner.get()["ETag"] != etag
    assert club.campaign.version == version + 1
    assert "A attached a list to battle 1." in owner.get("journal/").text


def test_a_report_closes_the_lists_and_shows_them_for_good(club):
    attach(club, Pikes=5)
    within(club, "B").do("PUT", LISTS, upload(Bows=7))
    club.play("B", "report", battle=1, result="draw")
    assert within(club, "A").refused("PUT", LISTS, upload(Pikes=6)) == (409, "lists_closed")
    club.play("B", "withdraw_report", battle=1)
    vacate_seats(club.accounts["A"])
    assert within(club).read(LISTS)[0]["army"]["points"] == 5


@pytest.mark.parametrize("answer", ["confirm", "dispute", "silence"])
def test_a_reporter_with_no_list_sees_the_rivals_only_once_the_report_stands(club, answer):
    def seen():
        return within(club, "B").read(LISTS)[0]["army"] is not None

    attach(club, Pikes=5)
    for kind, fields in [("report", {"result": "draw"}), ("withdraw_report", {})] * 2:
        club.play("B", kind, battle=1, **fields)
        assert not seen()
    club.play("B", "report", battle=1, result="draw")
    if answer == "silence":
        for _ in range(2):
            club.organise("close_phase")
    else:
        club.play("A", answer, battle=1, **({"reason": "I won"} if answer == "dispute" else {}))
    assert seen()


def test_a_secret_list_goes_when_removed_or_when_the_seat_changes_hands(club):
    attach(club, Pikes=5)
    within(club, "A").do("DELETE", LISTS, status=204)
    assert not within(club).read(LISTS)[0]["attached"]
    attach(club, Pikes=5)
    vacate_seats(club.accounts["A"])
    assert not within(club, "organiser").read(LISTS)[0]["attached"]


def test_a_bad_file_or_a_bystander_changes_nothing(club):
    attach(club, Pikes=5)
    assert within(club, "A").refused("PUT", LISTS, {"data": ""}) == (409, "unreadable_list")
    assert within(club, "C").refused("PUT", LISTS, upload(Pikes=6)) == (409, "not_your_battle")


@pytest.mark.parametrize(("die", "shown"), [(1, True), (20, False)])
def test_only_a_successful_reconnaissance_shows_the_list_to_the_rival_alone(die, shown):
    club = Club(options={"attrition": "full"}, visibility="public")
    club.challenge()
    attach(club, Pikes=5)
    assert within(club, "B").read(LISTS)[0]["army"] is None
    recon = Roll("recon", None, (Term(verbatim("Target"), 10),), die)
    ready = Preparation(size=300, step="ready", revealed=True, final=True)
    sides = msgspec.to_builtins([ready, msgspec.structs.replace(ready, rolls=(recon,))])
    club.campaign.challenges.update(preparations=sides)
    assert bool(within(club, "B").read(LISTS)[0]["army"]) == shown
    for who in ("C", "organiser", None):
        assert within(club, who).read(LISTS)[0]["army"] is None


def test_a_list_may_be_sent_as_text_or_pasted_in_the_page(club, client):
    assert within(club, "A").do("PUT", LISTS, {"text": APP})[0]["army"]["points"] == 1095
    client.force_login(club.accounts["A"])
    client.post(reverse("attach_list", args=[club.slug, 1]), {"pasted": WTC})
    assert AttachedList.objects.get().army["points"] == 415
    page = client.post(reverse("attach_list", args=[club.slug, 1]), {"pasted": "Dear diary"}).text
    assert "the columns Name and Points" in page
    assert ">Dear diary</textarea>" in page
