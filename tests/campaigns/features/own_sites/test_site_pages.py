import json
from base64 import b64encode

import pytest

from atlas import files, services
from campaigns.models import Campaign
from mapgraph.icons import ICONS
from mapgraph.readers import Choices
from mapgraph.site_kinds import SiteKind
from tests.atlas.maps import coast
from tests.factories import Club, account, case
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

TRAP = "<x-trap>%(name)s"
SHRINE = {"name": "Shrine", "icon": "temple", "text": "Pray once.", "text_here": "No fire."}


def at_the_shrine(kind=SHRINE, note="Deploy second.", **more):
    """B's 13 has the site, and A's 3 the note."""
    chart = case("example-map") | {"site_kinds": {"shrine": {**kind, "support": 80}}}
    for sector in chart["sectors"]:
        sector |= {"13": {"site": "shrine"}, "3": {"note": note}}.get(sector["id"], {})
    return Club(map=chart, **more)


def url(club, rest=""):
    return f"/campaigns/{club.slug}/{rest}"


def api(club, rest=""):
    return visitor(club.organiser).get(f"/api/v1{url(club, rest)}")


def kinds(club):
    return club.situation.setup.options.site_kinds


def test_a_maps_kinds_and_notes_reach_the_sheet_and_survive_an_archive():
    club = at_the_shrine()
    club.challenge()
    sheet = api(club, "battles/1/").json()
    assert [(line["site"], line["text"]) for line in sheet["attacker"]["effects"]] == [
        ("Shrine", "No fire."),
        ("3", "Deploy second."),
    ]
    assert [line["text"] for line in sheet["defender"]["effects"]] == ["Pray once.", "No fire."]
    assert {"text": "Shrine on 13", "points": 80} in sheet["defender"]["support"]

    client, archive = visitor(club.organiser), json.loads(api(club, "archive/").getvalue())

    def imported():
        data = b64encode(json.dumps(archive).encode()).decode()
        return client.post("/api/v1/archives/", {"data": data}, "application/json").json()

    slug = imported()["slug"]
    assert client.get(f"/api/v1/campaigns/{slug}/battles/1/").json() == sheet
    archive["sectors"]["13"]["site"] = "castle"
    assert "castle" in imported()["detail"]
    assert Campaign.objects.count() == 2


def test_a_clubs_text_stays_text():
    club = at_the_shrine({"name": TRAP, "text": TRAP, "text_here": TRAP}, note=TRAP)
    club.challenge()
    client = visitor(club.organiser)
    pages = ("", "?sector=13", "?sector=3", "battles/1/", "rules/", "players/1/", "map.svg")
    for rest in (*pages, "desk/sites/?kind=shrine"):
        page = client.get(url(club, rest)).getvalue().decode()
        assert "&lt;x-trap&gt;%(name)s" in page, rest
        assert "<x-trap" not in page, rest


def test_a_page_carries_only_the_icons_that_it_uses():
    club = at_the_shrine()
    page = html(visitor(club.organiser).get(url(club)))
    assert [icon for icon, drawn in ICONS.items() if drawn.path in page] == ["temple"]


def test_the_form_previews_without_saving_then_saves_once():
    club = Club(start=False, options={"counters": {"gold": {"name": "Gold"}}})
    client, page = visitor(club.organiser), url(club, "desk/sites/")
    form = {**SHRINE, "name": "Old mill", "support": 80, "income_gold": 5}
    shown = words(client.post(page, {**form, "preview": 1}))
    assert "1580 points Army 1500 Old mill on Highfield +80" in shown
    assert "Gold +5" in shown
    assert kinds(club) == {}
    client.post(page, form)
    assert "already a site with this name" in words(client.post(page, form))
    mill = SiteKind("Old mill", "temple", "Pray once.", "No fire.", 80, income={"gold": 5})
    assert kinds(club) == {"old_mill": mill}
    client.post(f"{page}?kind=old_mill", {"remove": 1})
    assert kinds(club) == {}


def test_a_kind_in_use_is_kept_and_says_what_uses_it():
    club = at_the_shrine(start=False)
    client = visitor(club.organiser)
    refusal = "“Shrine” (shrine) is in use, so it cannot be removed. Sectors that have it: 13."
    assert refusal in words(client.post(url(club, "desk/sites/?kind=shrine"), {"remove": 1}))
    body = {"options": {"site_kinds": {}}}
    reply = client.patch(f"/api/v1{url(club)}", body, "application/json")
    assert (reply.status_code, refusal in reply.json()["detail"]) == (409, True)
    assert list(kinds(club)) == ["shrine"]


def test_after_the_start_a_change_is_a_correction_which_the_served_map_follows():
    club = at_the_shrine()
    client, page = visitor(club.organiser), url(club, "desk/sites/?kind=shrine")
    form, before = {**SHRINE, "points": 3, "reason": "Agreed"}, api(club, "map/")
    assert "B · Points: 5 → 8" in words(client.post(page, form))
    client.post(page, {**form, "step": "confirm", "version": club.campaign.version})
    after = api(club, "map/")
    assert after.json()["site_kinds"]["shrine"]["points"] == 3
    assert after["ETag"] != before["ETag"]
    club.organise("rewind", to=club.campaign.version - 1, reason="No")
    assert kinds(club)["shrine"].points == 0


def test_a_library_map_is_given_a_kind_and_a_note_and_its_file_carries_them():
    owner = account(is_organiser=True)
    client, kept = visitor(owner), services.add(owner, coast(), "Coast")
    for name in ("Shrine", "Unused"):
        client.post(f"/maps/{kept.pk}/sites/", {**SHRINE, "name": name})
    assert client.get(f"/api/v1/maps/{kept.pk}/file/").json()["format"] == 1
    edit = {"type": "set_sector", "sector": "a", "site": "shrine", "value": 1}
    client.post(f"/maps/{kept.pk}/", {**edit, "note": "Mud.", "version": 3})
    # As a page from before there were notes sends it.
    client.post(f"/maps/{kept.pk}/", {**edit, "name": "Ford", "version": 4})
    file = client.get(f"/api/v1/maps/{kept.pk}/file/").json()
    assert (file["format"], list(file["site_kinds"])) == (2, ["shrine"])
    assert [file["sectors"][0][field] for field in ("name", "note")] == ["Ford", "Mud."]


def test_a_csv_may_name_the_kinds_of_its_owners_campaigns_even_once_they_are_gone():
    club = at_the_shrine(start=False)
    upload = files.receive(club.organiser, b"id,neighbours,site\na,b,Shrine\nb,a,", "a", Choices())
    club.campaign.delete()
    upload.refresh_from_db()
    assert files.finish(upload, "Two").native().site_kinds["shrine"].support == 80


@pytest.mark.parametrize(("setting", "name"), [("fantasy", "Portal"), ("historical", "Port")])
def test_a_setting_names_the_standard_sites_and_a_clubs_wording_overrides_it(setting, name):
    club = Club(options={"setting": setting, "site_wording": {"hive": {"name": "Roma"}}})
    for sector, site in (("13", "hive"), ("3", "spaceport")):
        club.organise("set_site", sector=sector, site=site, reason="Built")
    club.challenge()
    sheet = api(club, "battles/1/").json()
    assert [line["site"] for line in sheet["attacker"]["effects"]] == [name]
    items = club.situation.state.battles[1].support.defender.items
    assert [(item.kind, item.name) for item in items[1:]] == [
        ("bastion", "Roma"),
        ("spaceport", "Roma"),
    ]
    assert ICONS["rocket"].path not in api(club, "map.svg").getvalue().decode()


def test_the_editor_opens_a_campaigns_map_in_its_setting_and_with_all_its_kinds():
    club = Club(start=False, options={"setting": "historical", "site_kinds": {"shrine": SHRINE}})
    client = visitor(club.organiser)
    editor = client.post(url(club, "desk/map/"), {"map": "current", "edit_map": 1}).url
    offered = "No site Arsenal Fortress Port Watchtower Great city Shrine"
    assert offered in words(client.get(f"{editor}&sector=13"))


def test_the_counters_form_has_the_sample_sheet_too():
    club = Club(start=False)
    form = {"counter0-name": "Gold", "counter0-start": 40, "preview": 1}
    page = words(visitor(club.organiser).post(url(club, "desk/counters/"), form))
    assert "No support +0 Gold 40" in page
