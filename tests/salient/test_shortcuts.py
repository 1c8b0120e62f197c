"""What makes requests quick must give the answers that the slow way would."""

import gzip
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from html import unescape
from http.client import HTTPConnection
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.transaction import TransactionManagementError
from django.template import engines
from django.utils import translation
from django.utils.dateformat import format as format_date
from django.utils.safestring import mark_safe
from msgspec import structs

from accounts.models import User
from accounts.sessions import ACCOUNTS
from campaigns.selectors import tables
from campaigns.selectors.holdings import holdings_of
from campaigns.selectors.scene import scene_of
from campaigns.selectors.situation import read
from mapgraph import sites
from salient.compression import MARK, gzipped, whole
from salient.moments import word_moment
from salient.plain_sql import fetch
from tests.factories import Club
from tests.processes import GIVE_UP_SECONDS, ROOT, Site

LAYERS = [("é" * 20_000, "", "<g/>"), ("<path/>" * 200,)]
GROUND, PATHS = map("".join, LAYERS)


@pytest.mark.parametrize(
    ("page", "meant"),
    [
        ("", ""),
        ("text" * 300, "text" * 300),
        (f"{MARK}0-->", GROUND),
        (f"<p>{MARK}1-->{MARK}0-->é</p>", f"<p>{PATHS}{GROUND}é</p>"),
    ],
    ids=["empty", "no layer", "only a layer", "two layers"],
)
def test_a_page_compressed_in_parts_unpacks_whole(page, meant):
    assert gzip.decompress(gzipped(page.encode(), LAYERS)) == meant.encode()
    assert whole(page.encode(), LAYERS) == meant.encode()


def test_a_page_has_the_same_map_with_gzip_and_without(db, client):
    club = Club(visibility="public", description="<!--layer 0--> <!--layer 99-->")
    club.campaign.players.filter(number=1).update(name="<!--layer 0-->")
    address = club.campaign.get_absolute_url()
    plain, packed = client.get(address), client.get(address, headers={"Accept-Encoding": "gzip"})
    pages = plain.text, gzip.decompress(packed.content).decode()
    assert len({page.partition("<footer")[0] for page in pages}) == 1
    assert plain.text.count('data-sector="13"') == 1 and "<!--layer" not in plain.text
    assert [int(r["Content-Length"]) - len(r.content) for r in (plain, packed)] == [0, 0]


def test_text_cannot_pass_for_a_mark_even_where_it_is_left_unescaped(db, client, monkeypatch):
    """As older versions of nh3 leave a link's title."""
    monkeypatch.setattr("nh3.clean", lambda html, **options: unescape(html))
    club = Club(visibility="public", description='[Club](/ "<!--layer 0--> <!--layer 99-->")')
    page = client.get(club.campaign.get_absolute_url()).text
    assert page.count('data-sector="13"') == 1 and "<!--layer 99--" in page


def test_plain_sql_reads_the_rows_that_the_orm_does(db):
    Club(schedule={"conquest": "PT2H", "combat": "PT6H"}).challenge()

    def typed(rows):
        return [{k: (v, type(v)) for k, v in vars(r).items() if k != "_state"} for r in rows]

    for table in (ACCOUNTS, tables.CAMPAIGNS, tables.PLAYERS, tables.BATTLES, tables.JOURNAL):
        rows = table.where("id > 0 ORDER BY id")
        assert rows and typed(rows) == typed(table.model.objects.order_by("id"))


def test_plain_sql_is_counted_and_fails_as_any_query_does(db, django_assert_num_queries):
    question = "SELECT %s, 'a%%s', 7 %% %s", "?", 4
    assert fetch(*question) == [("?", "a%s", 3)]
    with django_assert_num_queries(1):
        assert fetch(*question) == [("?", "a%s", 3)]
    with transaction.atomic():
        with pytest.raises(DatabaseError):
            fetch("SELECT nothing FROM nowhere")
        transaction.set_rollback(True)
        with pytest.raises(TransactionManagementError):
            fetch(*question)


@pytest.mark.parametrize("zone", ["UTC", "Europe/Paris", "America/Sao_Paulo", "Asia/Kolkata"])
def test_a_moment_is_worded_as_django_would_word_it(zone):
    for hour in range(30):
        moment = datetime(2027, 3, 27, 12, 5, tzinfo=UTC) + timedelta(hours=hour)
        meant = format_date(moment.astimezone(ZoneInfo(zone)), "D j M Y, H:i T")
        assert word_moment(moment, zone) == meant


def test_the_hour_that_comes_twice_says_which_it_is():
    twice = [datetime(2027, 10, 31, hour, 5, tzinfo=UTC) for hour in (0, 1)]
    assert [word_moment(moment, "Europe/Paris") for moment in twice] == [
        "Sun 31 Oct 2027, 02:05 CEST",
        "Sun 31 Oct 2027, 02:05 CET",
    ]


def test_a_remembered_address_follows_its_arguments():
    link = engines["django"].from_string("{% url 'campaign' slug %}")
    assert [link.render({"slug": slug}) for slug in "aba"] == [f"/campaigns/{s}/" for s in "aba"]


def template(source):
    return engines["django"].from_string(source)


def rendered(source, **context):
    return template(source).render(context)


def test_a_sealed_part_sees_only_what_it_is_given():
    source = "{% sealed a c=b.upper %}{{ a }}{{ b }}{{ c }}{{ secret }}{% endsealed %}"
    assert rendered(source, a="<", b="b", secret="s") == "&lt;B"


def test_a_sealed_part_follows_its_values_and_the_language():
    part = template('{% sealed a %}{{ a }} {% translate "Map" %}{% endsealed %}')
    assert [part.render({"a": a}) for a in (1, True, 2, 1)] == [
        "1 Map",
        "True Map",
        "2 Map",
        "1 Map",
    ]
    with translation.override("fr"):
        assert part.render({"a": 1}) == "1 Carte"


def test_text_is_not_taken_for_the_same_markup_sealed_before():
    part = template("{% sealed a %}{{ a }}{% endsealed %}")
    assert [part.render({"a": a}) for a in (mark_safe("<b>"), "<b>")] == ["<b>", "&lt;b&gt;"]


def test_a_sealed_loop_draws_each_row_once():
    drawn = []

    class Row:
        def __str__(self):
            drawn.append(self)
            return "r"

    old, new = Row(), Row()
    part = template("{% sealed a for r in rows %}{{ a }}{{ r }}{% endsealed %}")
    assert part.render({"a": "-", "rows": [old]}) == "-r"
    assert part.render({"a": "-", "rows": [new, old]}) == "-r-r"
    assert drawn == [old, new]


def test_a_sealed_part_follows_a_list_that_changes():
    part, names = template("{% sealed names %}{{ names|join:'' }}{% endsealed %}"), ["a"]
    assert part.render({"names": names}) == "a"
    names.append("b")
    assert part.render({"names": names}) == "ab"


def test_a_model_cannot_be_sealed():
    with pytest.raises(TypeError, match="seal its values"):
        rendered("{% sealed pair %}{% endsealed %}", pair=(1, User(pk=1)))


def test_no_template_changes_language_half_way():
    templates = list((ROOT / "templates").rglob("*.*"))
    assert templates and not [path for path in templates if "{% language" in path.read_text()]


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


def test_a_page_that_was_read_before_follows_a_renamed_army_and_the_language(db, client):
    club = Club(visibility="public")
    club.challenge()
    address, first = club.campaign.get_absolute_url(), club.campaign.players.filter(number=1)
    first.update(name="Day Watch")
    assert "Day Watch challenges" in client.get(address).text
    first.update(name="Night Watch")
    assert "Day Watch" not in client.get(address).text
    assert "Night Watch challenges" in client.get(address).text
    assert "Watch challenges" not in client.get(address, headers={"Accept-Language": "fr"}).text


def test_readers_share_an_answer_until_a_row_changes(db):
    club = Club()
    first = scene_of(read(club.campaign))
    assert scene_of(read(club.campaign)) is first
    club.campaign.sectors.filter(key="13").update(owner=1)
    assert "13" in scene_of(read(club.campaign)).realms[0].sectors - first.realms[0].sectors


def test_a_preview_does_not_take_the_answer_of_the_rows_that_it_came_from(db):
    situation = read(Club().campaign)
    assert scene_of(situation).realms[0].sectors
    emptied = replace(situation, state=structs.replace(situation.state, owners={}))
    assert not scene_of(emptied).realms[0].sectors


def test_a_session_that_was_read_before_ends_with_its_row(db, client):
    client.force_login(Club().organiser)
    assert client.get("/inbox/").status_code == 200
    Session.objects.all().delete()
    assert client.get("/inbox/").status_code == 302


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


def test_holdings_come_whole_in_one_order_and_are_the_readers_own(db):
    campaign = Club().campaign
    campaign.sectors.all().delete()
    assert holdings_of(campaign.pk)[1:] == ({}, {}, {})
    keys = ["é", "[1]", 'a"\\', "null", "Z", "10", "9", "%s"]
    for key in keys:
        campaign.sectors.create(key=key, owner=1)
    campaign.sectors.create(key="free", reserved_by=2, site="hive")
    holdings_of(campaign.pk).owners.clear()
    found = holdings_of(campaign.pk)
    assert list(found.owners.items()) == [(key, 1) for key in sorted(keys)]
    assert (found.reserved, found.sites) == ({"free": 2}, {"free": sites.Site.HIVE})


def test_the_order_of_play_and_the_legend_follow_the_language(db, client):
    club = Club(visibility="public")
    club.campaign.sectors.filter(key="13").update(site="power_source")
    for language, meant in (
        ("en", ("Playing now", "Power source")),
        ("fr", ("En train de jouer", "Source énergétique")),
    ):
        page = client.get(club.campaign.get_absolute_url(), headers={"Accept-Language": language})
        assert [words for words in meant if f">{words}<" not in page.text] == []
