import csv
import io
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.features.chronicle.history import frames
from campaigns.models import Photo, Player
from campaigns.rules.standings import points
from campaigns.services.play import tell_story
from tests.campaigns.api.callers import within
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import Club
from tests.visitors import visitor

pytestmark = pytest.mark.django_db


def end_turn(club):
    turn = club.campaign.turn
    while club.campaign.turn == turn:
        club.organise("close_phase")


def conquer(club):
    club.challenge()
    club.organise("close_phase")
    club.organise("rule", battle=1, result="attacker", reason="Seen.")
    if club.campaign.turn == 1:
        end_turn(club)


def position(club):
    game = club.situation.game
    return game.owners, {player: points(game, player) for player in game.seats}


def replayed(club):
    return [(frame.owners, frame.points) for frame in frames(club.situation)]


def upload(club, name, data, caption=""):
    form = {"photo": SimpleUploadedFile("a.jpg", data), "caption": caption}
    address = f"/campaigns/{club.slug}/battles/1/photos/"
    return visitor(club.accounts[name]).post(address, form, follow=True).text


def test_the_replay_follows_play_a_correction_a_rewind_and_its_undoing():
    club = Club()
    start, first = position(club), club.campaign.version
    conquer(club)
    won = position(club)
    club.organise("award", to=3, points=7, reason="Painted.")
    awarded, last = position(club), club.campaign.version
    assert start != won != awarded
    assert replayed(club) == [start, won, awarded]
    club.organise("rewind", to=first, reason="Again.")
    assert replayed(club) == [start, start]
    club.organise("rewind", to=last, reason="As it was.")
    assert replayed(club) == [start, won, awarded]


def test_the_replay_takes_two_queries_however_long_the_war_and_then_none():
    club = Club()
    for _ in range(3):
        end_turn(club)
        situation = club.situation
        with CaptureQueriesContext(connection) as queries:
            assert frames(situation) == frames(situation)
        assert len(queries) == 2


def test_stories_and_photos_reach_the_chronicle_and_the_warlords_page_as_text():
    club = Club()
    conquer(club)
    tell_story(club.campaign, club.accounts["B"], 1, 2, "We <b>fell</b> back.")
    upload(club, "A", snapshot(), "<i>The ford</i>")
    for path in ("chronicle/", "chronicle/?at=0", "chronicle/?at=x", "players/1/"):
        page = visitor(club.accounts["C"]).get(f"/campaigns/{club.slug}/{path}").text
        assert "We &lt;b&gt;fell" in page and "&lt;i&gt;The ford" in page
        assert 'class="points-chart"' in page
    told = within(club, "C").get("chronicle/").json()
    assert [p["owners"]["13"] for p in told["positions"]] == [2, 1, 1]
    assert told["seasons"][0]["turns"][0]["battles"][0]["photos"][0]["player"] == 1


def test_a_photo_is_shrunk_stripped_and_shown_only_to_readers_while_its_battle_stands():
    club = Club()
    before = club.campaign.version
    club.challenge()
    upload(club, "A", snapshot(size=(2000, 1000)))
    address = f"/campaigns/{club.slug}/photos/{Photo.objects.get().pk}.webp"
    reader = visitor(club.accounts["C"])
    data = reader.get(address).content
    assert Image.open(io.BytesIO(data)).size == (1600, 800) and b"Telltale" not in data
    assert visitor(None).get(address).status_code == 404
    club.organise("rewind", to=before, reason="Again.")
    assert reader.get(address).status_code == 404


def test_a_refused_photo_is_told_why_and_keeps_its_caption():
    club = Club()
    club.challenge()
    page = upload(club, "A", b"<svg/>", "The ford")
    assert "not a PNG, JPEG or WebP" in page and 'value="The ford"' in page
    assert "Only the two sides" in upload(club, "C", snapshot())
    for colour in ("red", "red", "blue", "white", "black"):
        assert "Remove one first" not in upload(club, "A", snapshot(colour))
    assert "Remove one first" in upload(club, "A", snapshot("pink"))
    assert Photo.objects.count() == 4


@pytest.mark.parametrize(("who", "status"), [("A", 204), ("organiser", 204), ("B", 403)])
def test_only_its_side_or_an_organiser_removes_a_photo(who, status):
    club = Club()
    club.challenge()
    body = {"data": b64encode(snapshot()).decode()}
    added = within(club, "A").do("POST", "battles/1/photos/", body, 201)
    assert within(club, who).get(f"photos/{added['id']}/")["Content-Type"] == "image/webp"
    assert within(club, who).send("DELETE", f"photos/{added['id']}/").status_code == status
    assert Photo.objects.exists() == (status == 403)


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_no_name_in_the_standings_is_a_formula_whichever_way_the_row_is_split(separator):
    club = Club()
    Player.objects.filter(number=1).update(name="=1+1", warlord="Éloi;@A1,+2")
    address = f"/campaigns/{club.slug}/standings.csv?separator={separator}"
    text = visitor(club.organiser).get(address).content.decode()
    assert text.startswith("\ufeffRank" + {"comma": ",", "semicolon": ";"}[separator])
    assert "'=1+1" in text and "Éloi" in text
    for split in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=split) for cell in row]
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
