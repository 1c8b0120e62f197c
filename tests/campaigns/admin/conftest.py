import pytest

from tests.factories import Club, account


@pytest.fixture
def club(db):
    """Two seasons of one turn, so that one close leads to the break."""
    return Club(
        options={"seasons": 2, "turns_per_season": 1},
        schedule={"conquest": "PT2H", "combat": "PT6H"},
    )


@pytest.fixture
def organiser(client, club):
    client.force_login(club.organiser)
    return client


@pytest.fixture
def owner(client, db):
    client.force_login(account("owner", is_superuser=True))
    return client
