"""Declining, and being told what is wrong without leaving the page."""

import errno

from playwright.sync_api import expect

from campaigns.models import Photo
from tests.browser.test_outbox import all_sent, engaged, on_sheet
from tests.campaigns.features.photos.snapshots import snapshot
from tests.campaigns.features.test_call_ups import series_with
from tests.factories import account
from tests.salient.test_disk_faults import refusing


def test_a_player_hears_of_a_large_photo_and_a_full_disk_then_declines_a_pile(
    person, monkeypatch, tmp_path
):
    club, pest = engaged(), account("pest")
    for _ in range(4):
        series_with(pest, club.accounts["A"])
    a = on_sheet(person, club, "A")

    def add_photo(data):
        (photo := tmp_path / f"{len(data)}.jpg").write_bytes(data)
        a.page.get_by_label("A photo for the chronicle").set_input_files(photo)
        a.press("Add the photo")

    a.fill("Caption", "The ford")
    add_photo(bytes(21 * 2**20 + 1))
    a.sees("This file is larger than the limit of 20 MB.", ".messages")
    expect(a.page.get_by_label("Caption")).to_have_value("The ford")

    with monkeypatch.context() as full:
        full.setattr("web.presses.begin", refusing(errno.ENOSPC))
        add_photo(snapshot())
        a.sees("The site’s disk is full", "#unsaved")
        a.looks("disk-full")
    all_sent(a)
    expect(a.page.locator("#unsaved")).to_be_hidden()
    assert Photo.objects.get().caption == "The ford"

    a.page.goto("/")
    a.looks("called-up-home")
    a.press("Accept or decline")
    a.looks("call-ups")
    a.press("Decline all from pest")
    a.sees("You have declined.", ".messages")
    assert club.accounts["A"].seats.count() == 1
