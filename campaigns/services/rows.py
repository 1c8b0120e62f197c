"""Writing a new state back to the rows that changed, and noting what they held before."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models

from campaigns.models import Campaign, CampaignList, Challenge, Player, Sector
from campaigns.rules.state import Battle, Seat, State
from campaigns.selectors.tables import BATTLES
from rosters.rules.roster import Roster

RESTORE_FORMAT = 1

Values = dict[str, Any]


def write_state(
    campaign: Campaign, players: Mapping[int, Player], old: State, new: State
) -> Values:
    """Returns the journal's data for restoring `old`. The caller saves the campaign's own row."""
    _assign(campaign, {**_columns(new.progress), **_columns(new.clock)})
    campaign.wake_at = new.clock.wake_at

    seats = {n: _columns(seat) for n, seat in new.seats.items() if seat != old.seats[n]}
    _update(Player, campaign, "number", seats)
    for number, columns in seats.items():
        _assign(players[number], columns)

    layers = (old.owners, new.owners), (old.reserved, new.reserved), (old.sites, new.sites)
    sectors = sorted({key for a, b in layers if a != b for key, _ in a.items() ^ b.items()})
    _update(Sector, campaign, "key", {key: _sector(new, key) for key in sectors})

    declared = [n for n in new.battles if n not in old.battles]
    battles = [n for n, battle in old.battles.items() if battle != new.battles[n]]
    _update(Challenge, campaign, "number", {n: _columns(new.battles[n]) for n in battles})
    BATTLES.add(
        Challenge(campaign=campaign, number=n, **_columns(new.battles[n])) for n in declared
    )

    rosters = [key for key, roster in new.rosters.items() if roster != old.rosters.get(key)]
    CampaignList.objects.bulk_create(
        (
            CampaignList(
                campaign=campaign, player=p, season=s, roster=msgspec.to_builtins(new.rosters[p, s])
            )
            for p, s in rosters
        ),
        update_conflicts=True,
        update_fields=["roster"],
        unique_fields=["campaign", "player", "season"],
    )

    sections = {
        "progress": _earlier(old.progress, new.progress),
        "clock": _earlier(old.clock, new.clock),
        "seats": {str(n): _earlier(old.seats[n], new.seats[n]) for n in seats},
        "sectors": {key: _sector(old, key) for key in sectors},
        "battles": {str(n): _earlier(old.battles[n], new.battles[n]) for n in battles},
        "declared": declared,
        "rosters": {
            f"{p}:{s}": _earlier(old.rosters.get((p, s), Roster()), new.rosters[p, s])
            for p, s in rosters
        },
    }
    return {"format": RESTORE_FORMAT, **{name: part for name, part in sections.items() if part}}


def merged(older: Values, newer: Values) -> Values:
    """One restoring step in place of two. Where both hold a value, the older is the one to keep."""
    both = {**newer, **older}
    for name in older.keys() & newer.keys() & {"seats", "battles", "rosters"}:
        rows = newer[name].keys() | older[name].keys()
        both[name] = {key: newer[name].get(key, {}) | older[name].get(key, {}) for key in rows}
    return both


def _assign(row: models.Model, columns: Values) -> None:
    """Leaves a row in memory as a fresh read would give it: replies and ETags are built from it."""
    for name, value in columns.items():
        stored_as_json = isinstance(value, tuple)
        setattr(row, name, json.loads(json.dumps(value)) if stored_as_json else value)


def _columns(value: msgspec.Struct) -> Values:
    columns = msgspec.to_builtins(value, builtin_types=[datetime])
    if isinstance(value, Seat | Battle):
        del columns["id"]
    return columns


def _sector(state: State, key: str) -> Values:
    return {
        "owner": state.owners.get(key),
        "reserved_by": state.reserved.get(key),
        "site": str(state.sites.get(key, "")),
    }


def _earlier(old: msgspec.Struct, new: msgspec.Struct) -> Values:
    before, after = msgspec.to_builtins(old), msgspec.to_builtins(new)
    return {name: value for name, value in before.items() if value != after[name]}


def _update(
    model: type[models.Model], campaign: Campaign, key: str, rows: Mapping[Any, Values]
) -> None:
    """One statement for any number of rows; `bulk_update` grows with them and splits on SQLite."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    names = next(iter(rows.values()))
    fields = [field for field in model._meta.fields if field.name in names]
    assignments = ", ".join(f"{quote(field.name)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {assignments} "
            f"WHERE campaign_id = %s AND {quote(key)} = %s",
            [
                [*(f.get_db_prep_save(values[f.name], connection) for f in fields), campaign.pk, at]
                for at, values in rows.items()
            ],
        )
