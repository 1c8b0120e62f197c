import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.admin import CampaignAdmin
from campaigns.services import seats
from campaigns.services.organisers import add_organiser
from campaigns.services.specs import NewSeat
from tests.campaigns.admin.pages import (
    LIST,
    buttons,
    confirm,
    confirmation_of,
    hidden_fields,
    page_of,
)
from tests.factories import Club, account


def save(client, club, **fields):
    form = hidden_fields(client.get(page_of(club)))
    return client.post(
        page_of(club), {**form, "name": "Autumn war", "visibility": "members", **fields}
    )


def test_an_organiser_sees_only_their_own_campaigns(organiser):
    Club(name="Winter war", visibility="public")

    text = organiser.get(LIST).text

    assert "Autumn war" in text
    assert "Winter war" not in text


def test_a_co_organiser_runs_the_campaign_but_cannot_create_another(client, club):
    deputy = account()
    add_organiser(club.campaign, club.organiser, deputy.username)
    client.force_login(deputy)

    assert "close_phase" in buttons(client.get(page_of(club)))
    assert client.get(f"{LIST}add/").status_code == 403


def test_adding_and_viewing_lead_to_the_sites_own_pages(organiser, club):
    assert organiser.get(f"{LIST}add/").url == reverse("create_campaign")
    assert f'href="/campaigns/{club.slug}/"' in organiser.get(page_of(club)).text


def test_saving_changes_the_settings_through_the_journal_and_nothing_else(organiser, club):
    save(organiser, club, name="Long war", visibility="public", turn=9, phase="finished", slug="x")

    campaign = club.campaign
    assert (campaign.name, campaign.visibility) == ("Long war", "public")
    assert (campaign.turn, campaign.phase, campaign.slug) == (1, "conquest", club.slug)
    assert (campaign.journal.first().kind, campaign.journal.first().actor) == (
        "set_up",
        club.organiser,
    )


def test_saving_does_not_undo_a_move_made_meanwhile(organiser, club, monkeypatch):
    save_form = CampaignAdmin.save_form

    def after_a_close(*arguments, **keywords):
        club.organise("close_phase")
        return save_form(*arguments, **keywords)

    monkeypatch.setattr(CampaignAdmin, "save_form", after_a_close)
    save(organiser, club, name="Long war")

    assert (club.campaign.name, club.campaign.phase) == ("Long war", "season_break")


@pytest.mark.parametrize("fields", [{"name": " "}, {"name": "a\x07"}, {"description": "x" * 10001}])
def test_text_that_the_site_would_refuse_is_refused_here(organiser, club, fields):
    version = club.campaign.version

    assert "errornote" in save(organiser, club, **fields).text
    assert club.campaign.version == version


def test_players_cannot_be_edited(organiser, club):
    save(organiser, club, **{"players-0-name": "Z", "players-0-won": 9, "players-1-DELETE": "on"})

    assert [(p.name, p.won) for p in club.campaign.players.all()] == [("A", 0), ("B", 0), ("C", 0)]


def test_no_page_shows_a_secret(organiser, club):
    def pages():
        urls = [LIST, page_of(club), confirmation_of("close_phase", club)]
        responses = [organiser.get(url) for url in urls]
        return [
            response.text.replace(str(response.context["csrf_token"]), "") for response in responses
        ]

    before = pages()
    club.play("C", "plan", orders=[{"type": "alert"}])
    club.play("B", "set_lasting_choice", choice="annex")

    assert pages() == before
    assert not any(club.campaign.seed in page for page in before)


@pytest.mark.parametrize("lookup", ["seed__startswith", "invitation__gt", "players__plan__0"])
def test_the_list_cannot_be_filtered_by_a_secret(organiser, lookup):
    assert organiser.get(LIST, {lookup: "a"}).status_code == 400


def test_the_list_can_be_searched_filtered_and_sorted(organiser):
    assert (
        "Autumn war" in organiser.get(LIST, {"q": "aut", "phase__exact": "conquest", "o": 3}).text
    )
    assert "Autumn war" not in organiser.get(LIST, {"phase__exact": "lobby"}).text


def test_queries_do_not_grow_with_campaigns_or_players(organiser, club):
    def count():
        with CaptureQueriesContext(connection) as queries:
            organiser.get(LIST)
            organiser.get(page_of(club))
        return len(queries)

    count()
    before = count()
    Club().campaign.organisers.add(club.organiser)
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D", account=account().username))

    assert count() == before


def test_the_owner_reads_any_campaign_and_must_become_its_organiser_to_run_it(owner, club):
    assert buttons(owner.get(page_of(club))) == ["take_over"]
    assert save(owner, club, name="Mine").status_code == 403
    assert owner.post(confirmation_of("pause", club)).status_code == 403

    response = confirm(owner, confirmation_of("take_over", club))

    assert buttons(response) == ["close_phase", "pause"]
    assert club.campaign.organisers.count() == 2
