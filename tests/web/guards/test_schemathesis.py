"""Schemathesis against the published schema, in process, as the organiser of a real campaign."""

import os
import re
from functools import cache
from itertools import count

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, seed, settings
from knox.models import AuthToken
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.factories import account
from tests.routes.api import ROUTES
from tests.web.guards.real_ids import staged, with_real_ids
from web.api.views import schema_document

# `make bench` asks for more.
SEED = int(os.environ.get("SALIENT_FUZZ_SEED", "1"))
EXAMPLES = int(os.environ.get("SALIENT_FUZZ_EXAMPLES", "4"))
# A move is any of dozens of shapes.
MORE_EXAMPLES = {"moves": 10 * EXAMPLES}
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
DESCRIBED = {
    (route.name, route.method): route
    for route in reversed(ROUTES)
    if route.name not in ("docs", "unknown")
}


@cache
def published():
    site = WSGIHandler()

    def undoing(environ, start_response):
        """Every request meets the same campaign."""
        with transaction.atomic():
            reply = site(environ, start_response)
            transaction.set_rollback(True)
        return reply

    schema = schemathesis.openapi.from_dict(schema_document())
    schema.app = undoing
    return schema


@pytest.fixture
def kept_connection(db):
    """As Django's test client does: closing the connection would end the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("route", DESCRIBED.values(), ids=lambda r: f"{r.method} {r.name}")
def test_no_request_draws_a_5xx_or_a_reply_outside_the_schema(route, kept_connection):
    club, path = staged(route)
    account("stranger")
    token = AuthToken.objects.create(club.organiser)[1]
    real = resolve(path.partition("?")[0])
    operation = published()["/" + re.sub(r"<\w+:(\w+)>", r"{\1}", real.route)][route.method]

    def send(case):
        reply = case.call(headers={"Authorization": f"Token {token}", "Accept-Encoding": ""})
        assert reply.status_code < 500, (case.path_parameters, case.query, case.body)
        case.validate_response(reply, checks=CHECKS)
        return reply.status_code

    # The route table's own request shows that this address gets past the guards.
    known = {"query": dict(pair.split("=") for pair in route.query.split("&") if pair)}
    if route.body is not None:
        known |= {"body": route.body, "media_type": "application/json"}
    status = send(operation.Case(path_parameters=real.kwargs, **known))
    assert status < 300 if route.statuses[-1] == 404 else status == route.statuses[-1]
    drawn = count()

    def fuzz(examples, **how):
        @seed(SEED)
        @settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(**how))
        def run(case):
            # One in four keeps the ids that were drawn, which name nothing.
            if next(drawn) % 4 != 3:
                case.body, case.query = with_real_ids(case.body), with_real_ids(case.query)
            send(case)

        run()

    examples = MORE_EXAMPLES.get(route.name, EXAMPLES)
    if operation.body or operation.query:
        # Any bytes fit the schema of a body that is a file.
        is_file = any("json" not in body.media_type for body in operation.body)
        for mode in [GenerationMode.POSITIVE] if is_file else GenerationMode:
            fuzz(examples, generation_mode=mode, path_parameters=real.kwargs)
    if "number" in real.kwargs:
        send(operation.Case(path_parameters=real.kwargs | {"number": 10**30}, **known))
