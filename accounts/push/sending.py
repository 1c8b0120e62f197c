"""Sending pushes from an outbox, and what each answer of a push service leads to."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Device, Pushed, PushFailure, SamplePush
from accounts.outbox import Failed, work_through
from accounts.push import protocol
from accounts.push.protocol import Payload
from web import calls

Row = TypeVar("Row", bound=Pushed)


def send_due(outbox: QuerySet[Row], compose: Callable[[Row], Payload | None]) -> None:
    """`compose` is called in the language of the device's owner."""

    def in_their_language(row: Row) -> Payload | None:
        account = row.device.account
        with translation.override(account.language or row.device.language):
            return compose(row) if account.is_active else None

    ready = outbox.exclude(device__not_before__gt=timezone.now()).select_related("device__account")
    work_through(ready, in_their_language, _send_row, _service_of)


def send_samples() -> None:
    send_due(SamplePush.objects.all(), _sample)


def payload(title: str, body: str, path: str, tag: str) -> Payload:
    return Payload(title, body, path, tag, translation.get_language())


def _sample(row: SamplePush) -> Payload:
    body = _("This is a test. Your notices will arrive like this.")
    return payload("Salient", body, reverse("devices"), str(row))


def _service_of(row: Pushed) -> str:
    return protocol.host_of(row.device.endpoint) or ""


def _send_row(row: Pushed, message: Payload) -> Failed | None:
    stored = Device.objects.filter(pk=row.device_id)
    if stored.filter(not_before__gt=timezone.now()).exists():
        # An earlier row of this run was asked to wait.
        return Failed(PushFailure.BUSY)
    failed = _call(row.device, stored, message)
    stored.update(failure=failed.reason if failed else "")
    return failed


def _call(device: Device, stored: QuerySet[Device], message: Payload) -> Failed | None:
    if (host := protocol.host_of(device.endpoint)) is None:
        return Failed(PushFailure.HOST, is_final=True)
    try:
        reply = protocol.send(device, host, message)
    except calls.NoReply as failure:
        reason = PushFailure.INSECURE if failure.bad_certificate else PushFailure.UNREACHABLE
        return Failed(reason, is_down=True)
    if reply.status // 100 == 2:
        return None
    if reply.status in (404, 410):
        # The browser has dropped its subscription. The device's rows go with it.
        stored.delete()
    elif reply.status == 429 or reply.status >= 500:
        stored.update(not_before=timezone.now() + timedelta(seconds=reply.retry_after))
        return Failed(PushFailure.BUSY)
    return Failed(PushFailure.REFUSED, is_final=True)
