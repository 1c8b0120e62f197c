"""Who holds each sector, and what is built on it."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.db import connection

from campaigns.selectors.tables import SECTORS
from mapgraph.sites import Site
from salient.plain_sql import fetch

# As one text: fetching a row for each sector is slow, and most moves change none of them.
_GATHERED = {
    "sqlite": "json_group_array(json_array(key, owner, reserved_by, site))",
    "postgresql": "json_agg(json_build_array(key, owner, reserved_by, site))::text",
}


class Holdings(NamedTuple):
    text: str
    owners: dict[str, int]
    reserved: dict[str, int]
    sites: dict[str, Site]


def holdings_of(campaign: int) -> Holdings:
    """The caller may change these as it likes."""
    sql = f"SELECT {_GATHERED[connection.vendor]} FROM {SECTORS.name} WHERE campaign_id = %s"
    text, owners, reserved, sites = _parsed(fetch(sql, campaign)[0][0] or "[]")
    return Holdings(text, owners.copy(), reserved.copy(), sites.copy())


@lru_cache(maxsize=64)
def _parsed(text: str) -> Holdings:
    # Sorted here, since the two databases collate keys differently.
    sectors = sorted(msgspec.json.decode(text))
    return Holdings(
        text,
        owners={key: owner for key, owner, _, _ in sectors if owner},
        reserved={key: player for key, _, player, _ in sectors if player},
        sites={key: Site(site) for key, _, _, site in sectors if site},
    )
