from playwright.sync_api import expect

from tests.factories import Club


def test_the_site_form_survives_a_reload_and_a_second_tab_and_asks_before_removing(person):
    club = Club(start=False)
    organiser = person(club.organiser)
    page, address = organiser.page, f"/campaigns/{club.slug}/desk/sites/"
    page.goto(address)
    organiser.fill("Site name", "Mill")
    organiser.fill("Rule for its holder", "One more unit.")
    page.reload()
    expect(page.get_by_label("Rule for its holder")).to_have_value("One more unit.")
    organiser.press("Save the site")
    organiser.sees("It is not on any sector yet.")
    expect(page.get_by_label("Site name")).to_have_value("")

    organiser.press("Edit Mill")
    other = page.context.new_page()
    other.goto(f"{address}?kind=mill")
    other.get_by_label("Conquest points").fill("2")
    other.get_by_role("button", name="Save the site").click()
    expect(other.locator("body")).to_contain_text("The site is saved.")
    organiser.fill("Support", "70")
    organiser.press("Save the site")
    organiser.sees("The site is saved.")
    mill = club.situation.setup.options.site_kinds["mill"]
    assert (mill.text, mill.points, mill.support) == ("One more unit.", 2, 70)

    organiser.press("Edit Mill")
    organiser.press("Remove")
    organiser.sees("The site is removed.")
    assert organiser.questions == ["Remove this site, with its rules?"]
