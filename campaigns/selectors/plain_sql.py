"""The reads that nearly every request makes, in plain SQL. No other module has any of the game's.

The ORM takes several times longer to build one of these than the database takes to run it.
"""

from collections.abc import Callable, Sequence
from datetime import UTC
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db import connection, models
from knox.models import AuthToken

from accounts.models import User
from campaigns.models import BattleDate, Campaign, Challenge, JournalEntry, Notice, Player, Sector

Row = TypeVar("Row", bound=models.Model)

# SQLite gives a boolean as a number and UTC with no zone. Both databases give JSON as text.
READERS: dict[str, Callable[[Any], Any]] = {
    "BooleanField": bool,
    "DateTimeField": lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC),
    "JSONField": msgspec.json.decode,
}


class Columns(Generic[Row]):
    """A model's columns for a SELECT, and the instance that their values make."""

    def __init__(self, model: type[Row], alias: str, without: str = "") -> None:
        fields = [field for field in model._meta.concrete_fields if field.name != without]
        self.model, self.names = model, [field.attname for field in fields]
        self.source = f"{model._meta.db_table} {alias}"
        self.listed = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self.readers = [READERS.get(field.get_internal_type()) for field in fields]

    def instance(self, values: Sequence[Any]) -> Row:
        """From a result that starts with these columns."""
        pairs = zip(self.readers, values, strict=False)
        read = [value if r is None or value is None else r(value) for r, value in pairs]
        return self.model.from_db(connection.alias, self.names, read)


CAMPAIGN, PLAYER, BATTLE = Columns(Campaign, "c"), Columns(Player, "p"), Columns(Challenge, "b")
# The data for restoring is large and secret.
ENTRY = Columns(JournalEntry, "j", without="restore")
ORGANISERS, ACCOUNTS = Campaign.organisers.through._meta.db_table, User._meta.db_table


def _fetch(sql: str, *params: str | int | None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall()


def _roles(account: str) -> str:
    return f"""
        LEFT JOIN {PLAYER.source} ON p.campaign_id = c.id AND p.account_id = {account}
        LEFT JOIN {ORGANISERS} o ON o.campaign_id = c.id AND o.user_id = {account}
    """


def campaign_for(slug: str, account: int | None) -> tuple[Campaign, Player | None, bool] | None:
    """The campaign, this account's seat in it, and whether the account organises it."""
    sql = f"""
        SELECT {CAMPAIGN.listed}, {PLAYER.listed}, o.id
        FROM {CAMPAIGN.source} {_roles("%s")} WHERE c.slug = %s
    """
    for values in _fetch(sql, account, account, slug):
        *seat, organiser = values[len(CAMPAIGN.names) :]
        return (
            CAMPAIGN.instance(values),
            PLAYER.instance(seat) if seat[0] else None,
            bool(organiser),
        )
    return None


class Polled(NamedTuple):
    campaign: int
    version: int
    visibility: str
    organiser: int | None
    seat: int | None
    secret_moves: int | None


def polled_with_token(slug: str, digest: str) -> Polled | None:
    """Nothing unless the token never expires and its account is active."""
    sql = f"""
        SELECT c.id, c.version, c.visibility, o.id, p.number, p.secret_moves
        FROM {AuthToken._meta.db_table} k
        JOIN {ACCOUNTS} a ON a.id = k.user_id AND a.is_active
        JOIN {CAMPAIGN.source} ON c.slug = %s {_roles("a.id")}
        WHERE k.digest = %s AND k.expiry IS NULL
    """
    return next((Polled(*values) for values in _fetch(sql, slug, digest)), None)


def organises(campaign: int, account: int) -> bool:
    sql = f"SELECT 1 FROM {ORGANISERS} WHERE campaign_id = %s AND user_id = %s"
    return bool(_fetch(sql, campaign, account))


def is_at_version(campaign: int, version: int) -> bool:
    sql = f"SELECT 1 FROM {CAMPAIGN.source} WHERE id = %s AND version = %s"
    return bool(_fetch(sql, campaign, version))


def players(campaign: int) -> list[Player]:
    sql = f"SELECT {PLAYER.listed} FROM {PLAYER.source} WHERE campaign_id = %s ORDER BY number"
    return [PLAYER.instance(values) for values in _fetch(sql, campaign)]


def sectors(campaign: int) -> list[tuple[str, int | None, int | None, str]]:
    """Each one's key, owner, reserver and site. Sorted here: the databases collate differently."""
    sql = (
        f"SELECT key, owner, reserved_by, site FROM {Sector._meta.db_table} WHERE campaign_id = %s"
    )
    return sorted(_fetch(sql, campaign))


def battles_in_play(campaign: int, turn: int) -> list[Challenge]:
    # The inner query reads only an index, so the battles of past turns are never fetched.
    sql = f"""
        SELECT {BATTLE.listed} FROM {BATTLE.source} WHERE id IN (
            SELECT id FROM {BATTLE.source}
            WHERE campaign_id = %s AND NOT superseded
            AND (turn = %s OR status IN ('disputed', 'reported') OR claims_until IS NOT NULL)
        ) ORDER BY number
    """
    return [BATTLE.instance(values) for values in _fetch(sql, campaign, turn)]


def superseded_battles(campaign: int) -> set[int]:
    sql = f"SELECT number FROM {BATTLE.source} WHERE campaign_id = %s AND superseded = TRUE"
    return {number for (number,) in _fetch(sql, campaign)}


def has_battle_dates(campaign: int) -> bool:
    sql = f"""
        SELECT 1 FROM {BattleDate._meta.db_table} d JOIN {BATTLE.source} ON b.id = d.challenge_id
        WHERE b.campaign_id = %s AND b.status = 'open' LIMIT 1
    """
    return bool(_fetch(sql, campaign))


def newest_entries(campaign: int, up_to: int, size: int) -> list[tuple[JournalEntry, str | None]]:
    """Each with the username of whoever made it."""
    sql = f"""
        SELECT {ENTRY.listed}, a.username
        FROM {ENTRY.source} LEFT JOIN {ACCOUNTS} a ON a.id = j.actor_id
        WHERE j.campaign_id = %s AND j.number <= %s ORDER BY j.number DESC LIMIT %s
    """
    return [(ENTRY.instance(values), values[-1]) for values in _fetch(sql, campaign, up_to, size)]


def unread_notices(account: int) -> int:
    """Of the campaigns that the account still plays or organises."""
    # SQLite searches an index for `= FALSE`, but not for `NOT`.
    sql = f"""
        SELECT COUNT(*) FROM {Notice._meta.db_table} WHERE account_id = %s AND is_read = FALSE AND (
            is_parting
            OR campaign_id IN (SELECT campaign_id FROM {PLAYER.source} WHERE account_id = %s)
            OR campaign_id IN (SELECT campaign_id FROM {ORGANISERS} WHERE user_id = %s)
        )
    """
    return int(_fetch(sql, account, account, account)[0][0])
