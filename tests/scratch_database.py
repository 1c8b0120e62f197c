"""A PostgreSQL database for a test's own processes."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

POSTGRES_URL = os.environ.get("SALIENT_TEST_POSTGRES_URL")


@contextmanager
def scratch_database():
    name = f"salient_scratch_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
