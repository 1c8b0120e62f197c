"""Every GET address of the site, the API and the admin, read from the route tables."""

import re
from itertools import product

from django.core.cache import cache
from django.urls import get_resolver

from tests.campaigns.admin.test_routes import ROUTES as ADMIN_ROUTES
from tests.routes.api import ROUTES
from tests.routes.pages import PAGES, arguments
from tests.visitors import html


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
