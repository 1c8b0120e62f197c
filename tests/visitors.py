"""Reading pages without a browser."""

import re
from html import unescape

from django.test import Client


def visitor(account=None):
    client = Client()
    if account:
        client.force_login(account)
    return client


def html(reply):
    """Without the CSRF token and the press key, which differ every time."""
    return re.sub(r'name="(csrfmiddlewaretoken|press)" value="[\w-]+"', "", reply.content.decode())


def words(reply):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", reply.content.decode())).split())


def only_read(queries):
    """PostgreSQL reads many rows through a cursor, which it declares."""
    return all(re.match(r"\s*(DECLARE \S+ .*?CURSOR .*?FOR )?SELECT\b", q["sql"]) for q in queries)
