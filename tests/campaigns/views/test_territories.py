import re
from html import unescape

import pytest

from campaigns.features.archives.selector import export
from campaigns.forms.map_choice import written
from campaigns.models import Campaign
from campaigns.selectors.situation import read
from tests.campaigns.features.archives.rich import arrive
from tests.factories import Club, account
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db
LIST = """Territory\tBoon\tSite\tValue\tCredits
Mill <b>\tRe-roll; once: "any" die\t\t\t20
Bridge\t\tBastion\t2
Chapel\t\tShrine\t\t5
Chapel\t\t\t\t20
"""
NEW = {"name": "League", "capacity": 2, "visibility": "members", "preset": "club_night", "seed": 1}
NEW |= {"map": "territories", "schedule-kind": "none", "schedule-time_zone": "UTC"}
MAP = {"sectors": [{"id": key, "name": f"Place {key}", "note": f"Boon {key}"} for key in "abcde"]}


def created(text=LIST):
    client = visitor(account(is_organiser=True))
    return client, client.post("/campaigns/new/", {**NEW, "territories": text})


def changing(club, query=""):
    return visitor(club.organiser), f"/campaigns/{club.slug}/desk/map/{query}"


def hidden(reply, name):
    return re.search(f'name="{name}" value="([^"]*)"', html(reply))[1]


def test_a_pasted_list_gives_notes_sites_incomes_and_a_counter():
    created()
    situation = read(Campaign.objects.get())
    options, sectors = situation.setup.options, situation.map.native.sectors
    assert (options.adjacency, options.counters["credits"].name) == ("none", "Credits")
    assert [s.name for s in sectors] == ["Mill <b>", "Bridge", "Chapel", "Chapel 2"]
    assert (sectors[0].note, sectors[1].value) == ('Re-roll; once: "any" die', 2)
    incomes = [options.all_site_kinds[sector.site].income for sector in sectors]
    assert incomes == [{"credits": 20}, {}, {"credits": 5}, {"credits": 20}]
    assert (sectors[1].site, sectors[0].site) == ("bastion", sectors[3].site)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "one on each line"),
        (f"Mill\n{'x' * 81}", "Line 2 has a name of over 80 letters"),
        ("Mill: 200000 credits", "200000 is over the limit"),
        ("Name;Site;Gold\nMill;Bastion;3", "Line 2 gives an income to “Bastion”"),
        ("\n".join(f"Mill: {n}" for n in range(1, 52)), "50 different sites and incomes"),
    ],
)
def test_a_bad_list_is_kept_with_the_reason(text, said):
    _, reply = created(text)
    assert said in words(reply) and text in unescape(html(reply))
    assert not Campaign.objects.exists()


def test_editing_the_list_keeps_every_territory_that_is_not_touched():
    client, _ = created()
    before = read(Campaign.objects.get())
    text = written(before.map.native, before.setup.options).replace("Bridge", "Toll Bridge")
    form = {"map": "territories", "seed": 1, "territories": text.replace("; 20", "; 30", 1)}
    assert client.post("/campaigns/league/desk/map/", form).status_code == 302
    after = read(Campaign.objects.get())
    first, second, *rest = after.map.native.sectors
    assert rest == before.map.native.sectors[2:]
    assert (second.id, second.name, second.site, second.value) == ("2", "Toll Bridge", "bastion", 2)
    assert first.note == before.map.native.sectors[0].note
    assert after.setup.options.site_kinds[first.site].income == {"credits": 30}


def test_a_loss_is_shown_before_it_is_saved_and_another_tabs_change_is_not_overwritten():
    club = Club(start=False)
    client, page = changing(club)
    form = {"map": "territories", "seed": 1, "territories": "Mill\nChapel"}
    form["map_seen"] = hidden(client.get(page), "map_seen")
    held = client.post(page, form)
    assert "Taken out of the starting position, for A" in words(held)
    assert not club.campaign.is_mapless
    client.post(page, {**form, "lost_seen": hidden(held, "lost_seen")})
    assert club.campaign.is_mapless and not club.situation.state.owners
    stale = client.post(page, {**form, "map": "continent"})
    assert "Somebody has changed the map" in words(stale) and club.campaign.is_mapless
    client.post(page, {**form, "map": "continent", "map_seen": hidden(stale, "map_seen")})
    assert club.situation.game.board.has_borders


def test_another_map_with_the_same_ids_does_not_move_a_position_unnoticed():
    client, page = changing(Club(start=False))
    assert "no longer the same places" in words(client.post(page, {"map": "continent", "seed": 1}))


def test_the_campaigns_map_goes_to_the_editor_and_comes_back():
    club = Club(start=False)
    client, page = changing(club)
    editor = client.post(page, {"map": "current", "seed": 1, "edit_map": 1}).url
    kept = club.organiser.maps.get()
    edit = {"type": "set_sector", "sector": "5", "name": "Ford", "value": 1}
    assert f"{page}?map={kept.pk}" in html(client.get(editor))
    client.post(editor, {**edit, "version": kept.version})
    assert f'value="{kept.pk}" selected' in html(client.get(f"{page}?map={kept.pk}"))
    assert client.post(page, {"map": kept.pk, "seed": 1}).status_code == 302
    assert (club.situation.names.sector("5"), club.situation.state.owners["5"]) == ("Ford", 1)


def test_cards_stand_wherever_the_map_would_and_no_page_speaks_of_fronts():
    club = Club({"A": ["a", "b"], "B": ["c"]}, {"adjacency": "none"}, start=False, map=MAP)
    client, base = visitor(club.organiser), f"/campaigns/{club.slug}/"
    pages = [client.get(base + page) for page in ("desk/position/", "desk/seasons/2/", "desk/map/")]
    club.organise("start")
    club.play("A", "challenge", opponent=2, to="c", **{"from": "a"})
    shown = (
        "",
        "?sector=c&as=1",
        "battles/1/",
        "projector/",
        "chronicle/?at=0",
        "desk/corrections/",
    )
    for reply in (*pages, *(client.get(base + page) for page in shown)):
        assert "Boon c" in words(reply) and "<sector-map" not in html(reply)
    for page in ("", "rules/", "battles/1/", "map.svg"):
        assert not re.search("(?i)front line|isolated|air assault", words(client.get(base + page)))
    drawn = words(client.get(f"{base}map.svg"))
    assert re.search(
        "A Place a .* B Place c Attacked by A Boon c .*Free territories Place d", drawn
    )
    assert client.get(f"{base}map.png").content.startswith(b"\x89PNG")
    assert arrive(export(club.campaign))[0].is_mapless
