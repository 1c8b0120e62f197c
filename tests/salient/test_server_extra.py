"""An install without granian and psycopg, as on a platform that has no wheels for them."""

from importlib.util import find_spec

import pytest

from tests.processes import Installation, free_port, status_of


def site_without(folder, *modules, **environment):
    (folder / "sitecustomize.py").write_text(
        f"import sys; sys.modules.update(dict.fromkeys({modules!r}))"
    )
    return Installation(folder, PYTHONPATH=str(folder), **environment)


def servers():
    """Nothing listens at either: the refusal comes before any connection."""
    return {
        "DATABASE_URL": f"postgres://salient@127.0.0.1:{free_port()}/salient",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
    }


def test_a_laptop_serves_with_neither(tmp_path):
    with site_without(tmp_path, "granian", "psycopg") as site:
        _, port = site.serve()
        assert status_of(port, "/healthz") == 200


@pytest.mark.parametrize(
    ("missing", "language", "said"),
    [
        ("psycopg", "en", "needs psycopg: install Salient’s server extra."),
        ("psycopg", "fr", "demande psycopg"),
        ("granian", "en", "needs granian: install Salient’s server extra."),
    ],
)
def test_a_server_is_told_what_it_lacks_in_one_line(tmp_path, missing, language, said):
    if missing == "granian" and not find_spec("psycopg"):
        pytest.skip("Needs psycopg")
    site = site_without(tmp_path, missing, LANGUAGE=language, **servers())

    refused = site.run("serve", "--port", "0", check=False)

    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert said in line
