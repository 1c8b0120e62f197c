"""What goes into an archive, and what never does."""

import pytest
from django.apps import apps
from django.db import transaction
from django.utils import timezone

from campaigns.features.archives import format as form
from campaigns.features.archives.secrecy import BATTLE, PREPARATION, SEAT
from campaigns.features.archives.selector import export
from campaigns.features.attached_lists.service import attach_list
from campaigns.rules.state import Clock, Progress
from rosters.rules.preparation import Preparation
from tests.campaigns.features.archives.rich import moved, rich_club
from tests.factories import Club
from tests.rosters.armies import COMMANDER, DEPUTY, LISTS, TAG, Series
from tests.rosters.builder_files import army_file

pytestmark = pytest.mark.django_db


def fields(*structs):
    return {name for struct in structs for name in struct.__struct_fields__}


ARCHIVED = {
    "Campaign": fields(form.Settings, Progress, Clock),
    "CampaignMap": {"document", "picture"},
    "Sector": {"key", *fields(form.Ground)},
    "Player": {"number", *SEAT, *fields(form.Banner)},
    "Challenge": {
        "number",
        *BATTLE,
        "preparations",
        "attacker_story",
        "defender_story",
        "other_stories",
    },
    "CampaignList": fields(form.ArchivedList),
    "AttachedList": {"player", "army", "revealed"},
    "BattleDate": fields(form.Appointment),
    "Photo": fields(form.ArchivedPhoto),
    "JournalEntry": {"number", *fields(form.ArchivedEntry)},
}
LEFT_OUT = {
    "a secret": "Campaign.seed Campaign.invitation Campaign.secret_restore Player.secret_moves "
    "Player.has_moved Player.plan Player.lasting_choice Webhook Handover CalendarFeed",
    "of an account": "Campaign.organisers Player.account Player.is_bot JournalEntry.actor Notice",
    "a way in": "Player.link_digest Player.link_by_organiser Player.link_openings "
    "Player.links_made",
    "of notices": "Campaign.reminded_at Push",
    "of this site": "Campaign.created_at Challenge.table Receipt Heartbeat Simulation Arrival",
    "a reader's own": "Dismissal",
    "of whoever set it up here": "CallUp Campaign.by_site_organiser",
    "another campaign": "Campaign.prequel Campaign.has_had_sequel",
    "worked out again": "Campaign.map_digest Campaign.version Campaign.remind_at Campaign.wake_at "
    "CampaignMap.digest Photo.small Photo.width Photo.height",
}
KEYS = {"id", "campaign", "battle", "challenge"}


def test_every_column_is_archived_or_deliberately_left_out():
    left_out = set(" ".join(LEFT_OUT.values()).split())
    undecided = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_app_config("campaigns").get_models()
        if model.__name__ not in left_out and not model._meta.proxy
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.name not in KEYS | ARCHIVED.get(model.__name__, set())
    }
    assert undecided == {name for name in left_out if "." in name}
    assert fields(Preparation) - set(PREPARATION) == {"plan", "army", "leader", "final"}


@pytest.fixture
def _still(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def assert_same_bytes(club, *versions):
    """Both at once, and after a later entry has taken the secret into the journal."""
    seen = []
    for version in versions:
        with transaction.atomic():
            version()
            at_once = export(club.campaign)
            club.organise("pause")
            seen.append((at_once, export(club.campaign)))
            transaction.set_rollback(True)
    assert seen[0] == seen[1]


@pytest.mark.usefixtures("_still")
class TestTwoCampaignsThatDifferInASecretExportTheSameBytes:
    def test_a_standing_order_and_a_lasting_choice(self):
        club = Club()

        def scheme():
            club.play("C", "plan", orders=[{"type": "alert"}])
            club.play("C", "set_lasting_choice", choice="alert")

        assert_same_bytes(club, lambda: None, scheme)

    def test_an_attached_list(self):
        club = Club()
        club.challenge()

        def attach(points):
            attach_list(club.campaign, club.accounts["A"], 1, None, army_file(Pikes=points))

        assert_same_bytes(club, lambda: attach(100), lambda: attach(200))

    @pytest.mark.parametrize("thawed", [False, True])
    def test_a_draft_even_of_a_list_that_a_rewind_has_thawed(self, thawed):
        series = Series(frozen=False)
        if thawed:
            version = series.campaign.version
            series.freeze("A")
            series.organise("rewind", to=version, reason="Again")
        draft = {"models": LISTS["B"], "faction": "nomads"}
        assert_same_bytes(series, lambda: None, lambda: series.play("A", "write_list", **draft))

    def test_a_covert_plan(self):
        series = Series()
        series.fight()
        series.reach_plans()
        assert_same_bytes(
            series,
            lambda: series.prepare("A", "plan_covertly", plan={}),
            lambda: series.prepare("A", "plan_covertly", plan={"counters": {"recon": 1}}),
        )

    @pytest.mark.parametrize("final", [False, True])
    def test_an_army(self, final):
        series = Series()
        assert_same_bytes(
            series,
            lambda: series.pick("A", [COMMANDER, TAG], final),
            lambda: series.pick("A", [DEPUTY], final),
        )


def test_a_player_whose_army_stayed_behind_is_asked_for_it_again():
    series = Series()
    series.organiser.is_organiser = True
    series.pick("A")
    assert moved(series).challenges.get().preparations[0]["step"] == "army"


def test_an_archive_names_no_account_and_no_token():
    club = rich_club()
    text, campaign = export(club.campaign).decode(), club.campaign
    people = [club.organiser, *club.accounts.values()]
    private = [campaign.seed, campaign.invitation, *(f'"{who.username}"' for who in people)]
    assert [secret for secret in private if secret in text] == []
    assert "A traitor is unmasked." in text
