"""Replies are checked against the schema wherever a test uses a `Caller`."""

import re
from io import StringIO
from typing import get_args

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from campaigns.rules.moves import Move
from tests.processes import ROOT

MOVES = {move.__struct_config__.tag for move in get_args(Move)}


@pytest.fixture
def schema(client):
    return client.get("/api/v1/schema/").json()


def test_the_schema_is_valid_openapi_and_draws_no_warning():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())


def test_every_reference_in_the_schema_resolves(schema):
    named = set(re.findall(r"#/components/schemas/([^']+)", str(schema)))
    assert named == set(schema["components"]["schemas"])


def test_the_schema_describes_moves_and_parameters_from_their_types(schema):
    moves = schema["paths"]["/api/v1/campaigns/{slug}/moves/"]["post"]
    body = moves["requestBody"]["content"]["application/json"]["schema"]
    assert set(body["discriminator"]["mapping"]) == MOVES
    assert {} not in moves["security"]
    preview = schema["paths"]["/api/v1/campaigns/{slug}/preview/"]["get"]
    required = {p["name"]: p.get("required", False) for p in preview["parameters"]}
    assert required == {"slug": True, "opponent": True, "to": True, "player": False, "from": False}


def test_the_reference_page_lists_every_route_and_move(schema):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for path, methods in schema["paths"].items():
        short = re.sub(r"^campaigns/\{slug\}/(?=.)", "…/", path.removeprefix("/api/v1/"))
        for method in methods:
            calculator = re.fullmatch(r"calculators/(.+)/", short)
            assert (
                f"| `{calculator[1]}` |" if calculator else f"`{method.upper()} {short}`"
            ) in page
    for move in MOVES:
        assert f"`{move}`" in page


def test_the_docs_page_has_no_inline_script_and_loads_nothing_from_elsewhere(client):
    page = client.get("/api/v1/docs/").text
    scripts = re.findall(r"<script[^>]*>", page)
    assert scripts
    assert all(" src=" in script for script in scripts)
    for address in re.findall(r'(?:src|href)="([^"]+)"', page):
        if address.startswith("/static/"):
            assert finders.find(address.removeprefix("/static/"))
        else:
            assert 'url: "/api/v1/schema/"' in client.get(address).text
