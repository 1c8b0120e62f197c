"""Keeps an archive of this release: `python -m tests.releases.make_archive`. Never remake one."""

from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.processes import Site

PLAY = "from tests.campaigns.archives.rich import rich_club; rich_club()"


def rich_archive(site):
    site.run("migrate")
    site.run("shell", "-c", PLAY)
    return site.run("export", "autumn-war").stdout


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        archive = rich_archive(Site(Path(folder)))
    with Path(__file__).with_name(f"{version('salient')}.salient.json").open("x") as file:
        file.write(archive)
