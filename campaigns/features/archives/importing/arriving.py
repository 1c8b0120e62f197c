"""A campaign that nobody sees yet, written and if need be removed in short transactions."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from atlas.pictures import drop_unused_pictures
from campaigns import models as rows
from campaigns.models import Arrival, Campaign
from missions.models.own import OwnMission

BATCH = 50
PHOTOS_A_BATCH = 8
ABANDONED = timedelta(hours=1)


@contextmanager
def briefly() -> Iterator[None]:
    """Then waits as long again: SQLite keeps no queue, so other writers must find the lock free."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    time.sleep(time.monotonic() - began)


def insert(campaign: Campaign, new: Iterable[models.Model]) -> None:
    """Rows of one model. Each batch is made before the lock is taken."""
    waiting = iter(new)
    while batch := list(islice(waiting, BATCH)):
        with briefly():
            Arrival.objects.filter(campaign=campaign).update(active_at=timezone.now())
            type(batch[0])._base_manager.bulk_create(batch)


def clear_abandoned() -> None:
    """What a process left when it was killed in mid-import."""
    stale = Arrival.objects.filter(active_at__lt=timezone.now() - ABANDONED)
    for campaign in stale.values_list("campaign", flat=True):
        discard(campaign)


def discard(campaign: int) -> None:
    """Does nothing to a campaign that is whole."""
    if (arrival := Arrival.objects.filter(campaign=campaign).first()) is None:
        return
    _delete(rows.Photo.objects.filter(battle__campaign=campaign), PHOTOS_A_BATCH)
    for model in (rows.JournalEntry, rows.Challenge, rows.CampaignList, rows.Sector):
        _delete(model._base_manager.filter(campaign=campaign), BATCH)
    with transaction.atomic():
        OwnMission.objects.filter(slug__in=arrival.missions).delete()
        arrival.campaign.delete()
        drop_unused_pictures()


def _delete(doomed: models.QuerySet[Any], size: int) -> None:
    while keys := list(doomed.order_by().values_list("pk", flat=True)[:size]):
        with briefly():
            doomed.model._base_manager.filter(pk__in=keys).only("pk").delete()
