"""What makes requests quick must give the answers that the slow way would."""

import gzip
from http.client import HTTPConnection

import pytest
from django.template import engines

from accounts.sessions import ACCOUNTS
from campaigns.selectors import tables
from salient.compression import gzipped
from tests.factories import Club
from tests.processes import GIVE_UP_SECONDS, Site

MAP = '<g id="ground">é</g><g id="realms"/><g id="marks"/><g id="labels"/><g id="pieces"/>'


@pytest.mark.parametrize("page", ["", "text", MAP, f"<p>{MAP}</sector-map></p>" * 2])
def test_a_page_compressed_in_parts_unpacks_whole(page):
    assert gzip.decompress(gzipped(page.encode())) == page.encode()


def test_plain_sql_reads_the_rows_that_the_orm_does(db):
    Club(schedule={"conquest": "PT2H", "combat": "PT6H"}).challenge()

    def typed(rows):
        return [{k: (v, type(v)) for k, v in vars(r).items() if k != "_state"} for r in rows]

    for table in (ACCOUNTS, tables.CAMPAIGNS, tables.PLAYERS, tables.BATTLES, tables.JOURNAL):
        rows = table.where("id > 0 ORDER BY id")
        assert rows and typed(rows) == typed(table.model.objects.order_by("id"))


def test_a_remembered_address_follows_its_arguments():
    link = engines["django"].from_string("{% url 'campaign' slug %}")
    assert [link.render({"slug": slug}) for slug in "aba"] == [f"/campaigns/{s}/" for s in "aba"]


def test_readers_who_share_the_standings_each_have_their_own_row_marked(db, client):
    club = Club()
    for number, account in enumerate(club.accounts.values(), start=1):
        client.force_login(account)
        page = client.get(club.campaign.get_absolute_url()).text
        assert page.count('<tr class="own"') == 1
        assert f'<tr class="own" data-seat="{number}">' in page


def test_the_shared_journal_follows_a_renamed_organiser(db, client):
    club = Club(visibility="public")
    address = club.campaign.get_absolute_url()
    assert f"Entered by {club.organiser.username}," in client.get(address).text
    club.organiser.username = "marshal"
    club.organiser.save()
    assert "Entered by marshal," in client.get(address).text


def test_an_unchanged_reply_keeps_the_connection_open(tmp_path):
    with Site(tmp_path) as site:
        connection = HTTPConnection("127.0.0.1", site.serve()[1], timeout=GIVE_UP_SECONDS)
        connection.request("GET", "/static/css/site.css")
        first = connection.getresponse()
        first.read()
        connection.request(
            "GET", "/static/css/site.css", None, {"If-None-Match": first.getheader("ETag")}
        )
        second = connection.getresponse()
        connection.close()
    assert (second.status, second.will_close) == (304, False)
