"""Writing a new state back to the rows that changed, and noting what they held before."""

import json
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.db.models import Case, F, Value, When

from campaigns.models import Campaign, CampaignList, Challenge, Player, Sector
from campaigns.rules.state import Battle, Seat, State
from rosters.rules.roster import Roster

RESTORE_FORMAT = 1
# From this many, writing whole rows is quicker than building a case for each owner.
MANY_SECTORS = 200

Values = dict[str, Any]


def write_state(
    campaign: Campaign, players: Mapping[int, Player], old: State, new: State
) -> Values:
    """Returns the journal's data for restoring `old`. The caller saves the campaign's own row."""
    _assign(campaign, {**_columns(new.progress), **_columns(new.clock)})
    campaign.wake_at = new.clock.wake_at

    seats = {
        n: _changes(_columns(old.seats[n]), _columns(seat))
        for n, seat in new.seats.items()
        if seat != old.seats[n]
    }
    _update(Player, campaign, "number", seats)
    for number, columns in seats.items():
        _assign(players[number], columns)

    layers = (old.owners, new.owners), (old.reserved, new.reserved), (old.sites, new.sites)
    sectors = sorted({key for a, b in layers if a != b for key, _ in a.items() ^ b.items()})
    _write_sectors(campaign, old, new, sectors)

    declared = [n for n in new.battles if n not in old.battles]
    battles = [n for n, battle in old.battles.items() if battle != new.battles[n]]
    fought = {n: _changes(_columns(old.battles[n]), _columns(new.battles[n])) for n in battles}
    _update(Challenge, campaign, "number", fought)
    Challenge.objects.bulk_create(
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
            f"{p}:{s}": _earlier_list(old.rosters.get((p, s), Roster()), new.rosters[p, s])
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


def _write_sectors(campaign: Campaign, old: State, new: State, keys: list[str]) -> None:
    if len(keys) < MANY_SECTORS:
        changes = {key: _changes(_sector(old, key), _sector(new, key)) for key in keys}
        _update(Sector, campaign, "key", changes)
        return
    Sector.objects.bulk_create(
        (Sector(campaign_id=campaign.pk, key=key, **_sector(new, key)) for key in keys),
        update_conflicts=True,
        update_fields=["owner", "reserved_by", "site"],
        unique_fields=["campaign", "key"],
    )


def _sector(state: State, key: str) -> Values:
    return {
        "owner": state.owners.get(key),
        "reserved_by": state.reserved.get(key),
        "site": str(state.sites.get(key, "")),
    }


def _earlier(old: msgspec.Struct, new: msgspec.Struct) -> Values:
    return _changes(msgspec.to_builtins(new), msgspec.to_builtins(old))


def _earlier_list(old: Roster, new: Roster) -> Values:
    """A list that thaws is kept whole, since it can then be rewritten with no entry."""
    return msgspec.to_builtins(old) if old.frozen and not new.frozen else _earlier(old, new)


def _changes(old: Values, new: Values) -> Values:
    return {name: value for name, value in new.items() if value != old[name]}


def _update(
    model: type[models.Model], campaign: Campaign, key: str, rows: Mapping[Any, Values]
) -> None:
    """One statement for any number of rows. `bulk_update` would name every column of each."""
    alike: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for at, changes in rows.items():
        for name, value in changes.items():
            alike[name, repr(value)].append(at)
    columns: Values = {}
    cases: dict[str, list[When]] = defaultdict(list)
    for (name, _), those in alike.items():
        value = rows[those[0]][name]
        if len(those) == len(rows):
            columns[name] = value
        else:
            # With its field, None would be JSON's null and not the database's.
            then = Value(None) if value is None else Value(value, _field(model, name))
            cases[name].append(When(**{f"{key}__in": those}, then=then))
    for name, whens in cases.items():
        columns[name] = Case(*whens, default=F(name), output_field=_field(model, name))
    if columns:
        model._base_manager.filter(campaign=campaign, **{f"{key}__in": rows}).update(**columns)


def _field(model: type[models.Model], name: str) -> Any:
    return model._meta.get_field(name)
