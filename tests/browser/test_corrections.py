from tests.factories import Club


def test_an_organiser_reassigns_by_pointing_then_rewinds_and_undoes_that(person):
    club = Club()
    club.challenge()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Corrections")
    organiser.looks("corrections")
    organiser.tap("9")
    organiser.sees("Sector 9", "#kinds")
    organiser.press("Reassign a sector")
    organiser.fill("Reason", "Entered wrongly")
    organiser.page.get_by_label("Give it to").select_option(label="B")
    organiser.press("Preview")
    organiser.press("Go back")
    organiser.tap("12")
    organiser.looks("correction-form")
    organiser.press("Preview")
    organiser.sees("Sector 12: C → B", "#changes")
    assert organiser.offered("corrected") == ["12"]
    organiser.press("Confirm")
    organiser.sees("12 goes to B")

    organiser.press("Rewind to here, entry 2")
    organiser.fill("Reason", "Start again")
    organiser.press("Preview")
    organiser.sees("To be fought → Struck out")
    organiser.looks("rewind-preview")
    organiser.press("Confirm")
    organiser.sees("Undone by a rewind")
    organiser.looks("journal-rewound")
    assert club.situation.state.owners["12"] == 3
    organiser.press("Undo this rewind")
    organiser.sees("The rewind is undone.")
    assert club.situation.state.owners["12"] == 2

    organiser.page.goto(f"/campaigns/{club.slug}/desk/settings/")
    organiser.press("Change a house rule")
    organiser.looks("correction-options")
    assert not organiser.errors
