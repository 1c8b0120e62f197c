from playwright.sync_api import expect

from tests.atlas.maps import geojson
from tests.factories import account


def tap(organiser, sector):
    organiser.page.locator("sector-map").evaluate("(map, id) => map.reveal(id)", sector)
    organiser.page.locator(f'[data-sector="{sector}"]').click()


def test_a_generated_map_is_kept_and_edited_by_pointing(person):
    organiser = person(account(is_organiser=True))
    page = organiser.page
    page.get_by_role("link", name="Maps", exact=True).click()
    organiser.press("Generate a map")
    organiser.looks("generate")
    page.get_by_label("Hexes").check()
    organiser.fill("Number of players", "2")
    organiser.press("Keep this map")
    organiser.sees("about 11 a player")
    organiser.fill("Number of players", "8")
    organiser.press("Check")
    organiser.sees("Too few sectors for 8 players")
    tap(organiser, "1")
    organiser.sees("Sector 1", "#choice")
    neighbours = organiser.offered("neighbour")
    page.get_by_label("Name", exact=True).fill("Ford")
    organiser.press("Change borders")
    organiser.sees("Tap any sector")
    organiser.sees("Ford", "#choice h2")
    for done, neighbour in enumerate(neighbours, 1):
        tap(organiser, neighbour)
        expect(page.locator("#remove-border button")).to_have_count(len(neighbours) - done)
    organiser.sees("1 island", "#over-map")
    organiser.looks("editor-borders")
    organiser.press("Done")
    page.locator("#link button").click()
    expect(page.locator("#islands")).to_have_count(0)
    organiser.press("Merge…")
    organiser.sees("Tap the sectors to merge")
    tap(organiser, neighbours[0])
    organiser.press("Merge them")
    expect(page.locator(f'[data-sector="{neighbours[0]}"]')).to_have_count(0)
    page.reload()
    organiser.looks("editor-sector")
    organiser.press("Undo merge")
    expect(page.locator(f'[data-sector="{neighbours[0]}"]')).to_have_count(1)
    page.goto("/maps/")
    organiser.looks("library")


def test_a_file_is_imported_on_the_way_to_a_campaign_without_losing_its_name(person):
    organiser = person(account(is_organiser=True))
    page = organiser.page
    page.goto("/campaigns/new/")
    organiser.fill("Campaign name", "Winter war")
    file = {"name": "duchies.geojson", "mimeType": "application/json", "buffer": geojson()}
    page.set_input_files("[type=file]", file)
    organiser.sees("12 sectors")
    page.get_by_label("Group shapes by").select_option("duchy")
    organiser.sees("6 sectors")
    organiser.looks("import")
    organiser.press("Keep this map")
    organiser.sees("Sectors: 6")
    expect(page.get_by_label("Campaign name")).to_have_value("Winter war")
    organiser.looks("create")
