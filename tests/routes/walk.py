"""Every GET address of the site, the API and the admin, read from the route tables."""

import re
from contextlib import contextmanager
from itertools import product

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import get_resolver
from django.utils import timezone

from tests.campaigns.admin.test_routes import ROUTES as ADMIN_ROUTES
from tests.factories import account
from tests.routes.api import ROUTES
from tests.routes.pages import PAGES, arguments
from tests.visitors import html, visitor


def addresses(club):
    """For both seats and two battles. A map, table or tournament is given an unknown key."""
    site = get_resolver()
    api = site.namespace_dict["api"][1]
    routes = [("/", site, page.name, "") for page in PAGES if page.method == "GET"]
    routes += [("/api/v1/", api, r.name, r.query) for r in ROUTES if r.method == "GET"]
    found, known = [], arguments(club)
    for root, resolver, name, query in routes:
        pattern, parameters = resolver.reverse_dict[name][0][0]
        choices = [[known[p]] if p in known and p != "number" else [1, 2] for p in parameters]
        for values in product(*choices):
            path = root + pattern % dict(zip(parameters, values, strict=True))
            found.append(f"{path}?{query}" if query else path)
    keys = {"campaign": club.pk, "account": club.accounts["A"].pk}
    found += ["/admin/" + path.format(**keys) for path, _ in ADMIN_ROUTES.values()]
    return list(dict.fromkeys(found))


def standing_in(paths):
    """The campaign's own pages, as an organiser who moves for the first seat asks for them."""
    return [f"{path}?as=1" for path in paths if path.startswith("/campaigns/")]


def answers(client, paths):
    """Each address's status, ETag and body. A live page's ETag is in its body."""
    cache.clear()
    # A message left by the last walk would show on this one's first page.
    client.cookies.pop("messages", None)
    return {path: _answer(client.get(path)) for path in paths}


def _answer(reply):
    is_page = reply.get("Content-Type", "").startswith("text/html")
    body = re.sub(r"\b[a-zA-Z0-9]{64}\b", "", html(reply)) if is_page else reply.getvalue()
    return reply.status_code, reply.get("ETag"), body


def who_can_tell(club, *versions):
    """For each person, the addresses that answer differently after each of two versions."""
    paths = addresses(club)
    own = within_campaign(club, paths)
    people = {
        "owner": (visitor(club.accounts["A"]), own),
        "rival": (visitor(club.accounts["B"]), paths + standing_in(own)),
        "spectator": (visitor(account()), paths),
        "organiser": (visitor(club.organiser), paths + standing_in(own)),
    }
    return who_of_these_can_tell(people, *versions)


def within_campaign(club, paths):
    return [path for path in paths if f"/{club.slug}/" in path]


def who_of_these_can_tell(people, *versions):
    """Each person is a browser, and the addresses that it asks for."""
    seen, now = [], timezone.now()
    for version in versions:
        with transaction.atomic(), _nothing_else_varying(now):
            version()
            seen.append({who: answers(*asking) for who, asking in people.items()})
            transaction.set_rollback(True)
    first, second = seen
    differing = {who: [p for p in first[who] if first[who][p] != second[who][p]] for who in people}
    return {who: found for who, found in differing.items() if found}


@contextmanager
def _nothing_else_varying(now):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timezone, "now", lambda: now)
        # The map generator offers a new seed on each visit.
        patch.setattr("atlas.forms.secrets.randbelow", lambda *bounds: 1)
        yield
