"""Anyone can open a table, so those that belong to no battle or tournament do not stay for ever."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from missions.models import Table, TableEntry

UNUSED_DAYS = 14
PLAYED_DAYS = 365
BATCH = 500


def casual_tables() -> QuerySet[Table]:
    return Table.objects.filter(battle_sheet="", rounds=None)


def clear_old_tables() -> None:
    now = timezone.now()
    played = Exists(TableEntry.objects.filter(table=OuterRef("pk"), number__gt=0))
    old = casual_tables().filter(
        Q(opened_at__lt=now - timedelta(days=PLAYED_DAYS))
        | Q(~played, opened_at__lt=now - timedelta(days=UNUSED_DAYS))
    )
    # In batches, so that SQLite's one writer is never held for long.
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Table.objects.filter(pk__in=batch).only("pk").delete()
