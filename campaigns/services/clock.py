import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.utils import timezone

from campaigns.models import Campaign, Heartbeat
from campaigns.notices import outbox
from campaigns.services.change import changing

RETRY_AFTER = timedelta(minutes=5)

log = logging.getLogger(__name__)


def begin_sweep() -> list[int]:
    """Notes that the scheduler is alive, and returns the campaigns that are due."""
    now = timezone.now()
    Heartbeat.objects.bulk_create(
        [Heartbeat(pk=1, at=now)], update_conflicts=True, update_fields=["at"], unique_fields=["id"]
    )
    due = Campaign.objects.filter(wake_at__lte=now).order_by("wake_at")
    return list(due.values_list("pk", flat=True))


def settle_if_due(campaign_id: int) -> None:
    """Safe to call at any time, any number of times: it checks again under the lock."""
    try:
        with changing(campaign_id, None) as change:
            outbox.remind(change.situation, change.now)
    except Http404:
        return
    except (OperationalError, InterfaceError):
        # No fault of this campaign's, so it is not put back.
        log.exception("Campaign %s is left for the next sweep: the database failed", campaign_id)
    except Exception:
        log.exception("Campaign %s could not be settled, and is put back", campaign_id)
        now = timezone.now()
        Campaign.objects.filter(pk=campaign_id, wake_at__lte=now).update(wake_at=now + RETRY_AFTER)
