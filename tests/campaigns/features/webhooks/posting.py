from datetime import timedelta

import time_machine
from django.utils import timezone

from campaigns.tasks import sweep_webhooks
from tests.visitors import html, visitor


def sweep(seconds_later=0):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds_later)):
        sweep_webhooks()


def desk(club, page=""):
    return html(visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/{page}"))
