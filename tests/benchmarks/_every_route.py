"""What each row of the route tables costs, on a played campaign. A site's shell imports this."""

import json
import re
import time
from functools import partial
from random import Random
from types import SimpleNamespace

import msgspec
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.test import override_settings

from campaigns.models import Campaign
from campaigns.selectors.situation import read
from tests.benchmarks._crowd_setup import QUICK_PASSWORDS
from tests.benchmarks._last_season import next_move
from tests.campaigns.api.callers import Caller
from tests.routes import staging, test_api_routes
from tests.routes.api import ROUTES
from tests.routes.pages import PAGES
from tests.visitors import visitor

# A first request may load templates or lay the map out, so it is made again unless it took this.
REPEATED_UNDER_SECONDS = 10


def requests(club):
    """Each one's name, and a function that stages it and returns a function that makes it."""
    browser, program = visitor(club.organiser), Caller(club.organiser).client

    def call(method, path, body):
        """Not by `Caller.send`, whose check against the schema costs more than the request."""
        data = "" if body is None else json.dumps(body)
        return partial(program.generic, method, path, data, "application/json")

    def page(row):
        path = staging.address(row, club) + "?as=1"
        return partial(getattr(browser, row.method.lower()), path, row.form)

    def route(row):
        return call(row.method, test_api_routes.address(row, club), row.body)

    def move(body):
        return call("POST", f"/api/v1/campaigns/{club.slug}/moves/", body)

    found = {f"{row.method} {row.name}": partial(page, row) for row in PAGES}
    found |= {f"{row.method} api:{row.name}": partial(route, row) for row in ROUTES}
    order = msgspec.to_builtins(next_move(read(club.campaign).game, Random(1)))
    for name, body in (("a bot's move", order), ("closing a phase", {"type": "close_phase"})):
        found[f"POST api:moves, {name}"] = partial(move, body)
    return found


def cost(stage):
    """With nothing in the cache, as after a move. Whatever it changes is rolled back."""
    queries = []

    def counted(execute, *query):
        queries.append(None)
        return execute(*query)

    with transaction.atomic():
        ask = stage()
        cache.clear()
        with connection.execute_wrapper(counted):
            began = time.process_time()
            reply = ask()
            size = len(reply.getvalue())
            seconds = time.process_time() - began
        transaction.set_rollback(True)
    return seconds, len(queries), size, reply.status_code


@override_settings(
    ALLOWED_HOSTS=["testserver"],
    PASSWORD_HASHERS=QUICK_PASSWORDS,
    STORAGES=settings.STORAGES | {"staticfiles": settings.PLAIN_STATIC},
)
def print_costs(slug, pattern):
    campaign = Campaign.objects.get(slug=slug)
    organiser = campaign.organisers.get()
    club = SimpleNamespace(pk=campaign.pk, slug=slug, campaign=campaign, organiser=organiser)
    costs = {}
    for name, stage in requests(club).items():
        if re.search(pattern, name):
            first = cost(stage)
            costs[name] = min(first, cost(stage)) if first[0] < REPEATED_UNDER_SECONDS else first
    print(json.dumps(costs))
