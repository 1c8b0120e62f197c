"""A page is made of cached fragments, and must still be the reader's own, and today's."""

import gzip

import pytest

from tests.factories import Club


@pytest.mark.parametrize("large", [0, 10_000_000])
def test_a_page_is_compressed_whole_and_padded(db, client, monkeypatch, large):
    monkeypatch.setattr("web.compression.LARGE", large)
    address = Club(visibility="public").campaign.get_absolute_url()
    packed = [client.get(address, headers={"Accept-Encoding": "gzip"}).content for _ in range(8)]
    pages = client.get(address).text, gzip.decompress(packed[0]).decode()
    assert len({page.partition("<footer")[0] for page in pages}) == 1
    # The padding is a file name, which starts after the header's ten bytes.
    assert len({reply.index(b"\0", 10) for reply in packed}) > 1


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
    assert "Day Watch challenged" in client.get(address).text
    first.update(name="Night Watch")
    assert "Day Watch" not in client.get(address).text
    assert "Night Watch challenged" in client.get(address).text
    assert "Watch challenged" not in client.get(address, headers={"Accept-Language": "fr"}).text


def test_the_order_of_play_and_the_legend_follow_the_language(db, client):
    club = Club(visibility="public")
    club.campaign.sectors.filter(key="13").update(site="power_source")
    for language, meant in (
        ("en", ("Playing now", "Power source")),
        ("fr", ("En train de jouer", "Source énergétique")),
    ):
        page = client.get(club.campaign.get_absolute_url(), headers={"Accept-Language": language})
        assert [words for words in meant if f">{words}<" not in page.text] == []
