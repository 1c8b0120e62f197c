import pytest

from campaigns.selectors import plain_sql
from tests.factories import Club

pytestmark = pytest.mark.django_db


def columns(row):
    deferred = row.get_deferred_fields() | {"restore"}
    fields = [field.attname for field in row._meta.concrete_fields]
    return {name: getattr(row, name) for name in fields if name not in deferred}


def test_plain_sql_reads_the_rows_that_the_orm_does():
    club = Club(schedule={"conquest": "PT2H", "combat": "PT6H"})
    club.challenge()
    campaign = club.campaign
    found, seat, is_organiser = plain_sql.campaign_for(club.slug, club.accounts["B"].pk)
    entries = [entry for entry, _ in plain_sql.newest_entries(club.pk, campaign.version, 50)]
    for ours, theirs in (
        ([found, seat], [campaign, campaign.players.get(number=2)]),
        (plain_sql.players(club.pk), campaign.players.all()),
        (plain_sql.battles_in_play(club.pk, 1), campaign.challenges.all()),
        (entries, campaign.journal.all()),
    ):
        assert ours and list(map(columns, ours)) == list(map(columns, theirs))
    assert not is_organiser


def test_sectors_come_in_one_order_on_every_database():
    campaign = Club().campaign
    campaign.sectors.all().delete()
    keys = ["é", "[1]", "null", "Z", "10", "9", "%s"]
    for key in keys:
        campaign.sectors.create(key=key, owner=1)
    assert plain_sql.sectors(campaign.pk) == [(key, 1, None, "") for key in sorted(keys)]
