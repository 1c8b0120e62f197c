"""What the pages and the API share: handing an archive out, and telling how far it has got."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.features.archives import selector
from campaigns.features.archives.gauge import Gauge
from campaigns.features.archives.shelf import scratch_file
from campaigns.models import Campaign
from rulekit.turns import take_place
from web.downloads import download_file
from web.problems import Problem

Kind = Literal["zip", "json"]
MEDIA_TYPES: dict[Kind, str] = {"zip": "application/zip", "json": "application/octet-stream"}
WRITERS = {"zip": selector.write_zip, "json": selector.write_json}
# So that work whose process was killed is not shown for ever.
SHOWN_SECONDS = 30


@contextmanager
def watched(account: User) -> Iterator[Gauge]:
    """Long work in a request, which `work_of` then tells of. May raise `Busy`."""
    take_place()

    def show(said: str, percent: int) -> None:
        cache.set(_key(account), {"said": said, "percent": percent}, SHOWN_SECONDS)

    try:
        yield Gauge(show, every=0.5)
    finally:
        cache.delete(_key(account))


def work_of(account: User) -> dict[str, object]:
    return cache.get(_key(account), {})


def _key(account: User) -> str:
    return f"archive-work:{account.pk}"


def archive_response(
    request: HttpRequest, campaign: Campaign, account: User, kind: Kind
) -> HttpResponseBase:
    """Written to disk first, so that a slow line holds neither the snapshot nor a thread."""
    file = scratch_file()
    try:
        with watched(account) as gauge:
            WRITERS[kind](campaign, file, gauge)
    except BaseException as error:
        file.close()
        if not isinstance(error, OSError):
            raise
        detail = _("The archive could not be made: %(cause)s.") % {"cause": error.strerror}
        raise Problem(409, "export_failed", detail) from error
    return download_file(request, file, MEDIA_TYPES[kind], f"{campaign.slug}.salient.{kind}")
