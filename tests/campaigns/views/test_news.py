import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.features.archives.selector import export
from campaigns.features.webhooks.selector import next_post
from campaigns.models import Webhook
from tests.campaigns.api.callers import within
from tests.campaigns.features.archives.rich import arrive
from tests.factories import Club
from tests.visitors import visitor

pytestmark = pytest.mark.django_db

TEXT = "We meet on <b>Thursday</b>, @everyone."


def posted(club):
    return within(club, "organiser").do("POST", "news/", {"text": TEXT}, 201)["entry"]


def newest_notice(club):
    return within(club, "A").read("/api/v1/me/inbox/")["results"][0]


def test_news_goes_to_the_journal_notices_discord_and_the_archive():
    club = Club()
    entry = posted(club)
    assert TEXT in str(within(club, "A").read("journal/")["results"][0])
    assert newest_notice(club)["lines"] == [TEXT]
    post = next_post(club.situation, Webhook(entry=entry - 1))
    assert r"We meet on \<b\>Thursday\<\/b\>, \@everyone." in post.text
    assert arrive(export(club.campaign))[0].news == [entry]
    assert within(club, "organiser").refused("POST", "news/", {"text": " "})[0] == 400


@pytest.mark.parametrize("who", ["A", None])
def test_each_reader_dismisses_it_for_themselves(who):
    club = Club(visibility="public")
    entry, url = posted(club), f"/campaigns/{club.slug}/"
    reader, card = visitor(club.accounts.get(who)), f'id="news-{entry}"'
    shown = reader.get(url, headers={"X-Live": "1"})
    assert card in shown.text
    assert "<b>Thursday" not in shown.text
    for _ in range(2):
        reader.post(f"{url}news/{entry}/dismiss/")
    poll = reader.get(url, headers={"X-Live": "1", "If-None-Match": shown["ETag"]})
    assert (poll.status_code, card in poll.text) == (200, False)
    assert card in visitor(club.accounts["B"]).get(url).text
    assert card in visitor().get(url).text


def test_a_rewind_leaves_news_up_and_an_organiser_takes_it_down():
    club = Club()
    before = club.campaign.version
    club.play("A", "pass")
    entry, organiser = posted(club), within(club, "organiser")
    club.organise("rewind", to=before, reason="A slip")
    assert [news["text"] for news in organiser.read("news/")] == [TEXT]
    assert not club.campaign.journal.get(number=entry).superseded
    organiser.do("DELETE", f"news/{entry}/", status=204)
    assert organiser.read("news/?dismissed=true") == []
    notices = within(club, "C").read("/api/v1/me/inbox/")["results"]
    assert [n["corrections"] for n in notices if n["title"] == "News"] == [
        ["This news has since been taken down."]
    ]


def test_a_campaign_with_no_news_or_sequel_asks_about_neither():
    club = Club()
    reader = visitor(club.accounts["A"])
    with CaptureQueriesContext(connection) as queries:
        reader.get(f"/campaigns/{club.slug}/")
    asked = " ".join(query["sql"] for query in queries)
    assert "campaigns_dismissal" not in asked
    assert 'FROM "campaigns_campaign"' not in asked
