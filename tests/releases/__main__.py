"""Keeps what this release stores and offers: `python -m tests.releases`. Never remake one."""

import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.processes import Installation


def call(site, module, function):
    script = f"from tests.{module} import {function}; {function}()"
    return site.run("shell", "-v0", "-c", script).stdout


def rich_archive(site):
    site.run("migrate")
    call(site, "campaigns.features.archives.rich", "rich_club")
    return site.run("export", "autumn-war").stdout


def keep(folder, scratch):
    site = Installation(scratch / "site", SALIENT_SECRET_KEY="a key for tests only")
    site.run("migrate")
    call(site, "releases.filling", "fill")
    (folder / "logins.json").write_text(call(site, "releases.filling", "log_in"))
    site.run("backup", str(folder / "site.zip"))
    (folder / "series.salient.json").write_text(site.run("export", "old-series").stdout)
    for name, part in json.loads(call(site, "releases.offers", "describe")).items():
        (folder / f"{name}.json").write_text(json.dumps(part, sort_keys=True) + "\n")
    (folder / "war.salient.json").write_text(rich_archive(Installation(scratch / "other")))


if __name__ == "__main__":
    kept = Path(__file__).parent / version("salient")
    kept.mkdir()
    with TemporaryDirectory() as path:
        keep(kept, Path(path))
