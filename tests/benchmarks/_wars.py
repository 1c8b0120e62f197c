"""Campaigns of so many players and turns. Bots take minutes over one, so each is kept."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT, Installation

KEPT = Path(os.environ.get("BENCH_WARS") or ROOT / ".venv" / "wars")


def slug_of(size):
    """Also its organiser's username. `size` is players by turns, as in “12x16”."""
    return "war-" + size.replace("x", "-")


def shell(site, script):
    """Runs it however long it takes, and returns the last line that it prints."""
    process = site.start("salient", "shell", "-v0", "-c", script)
    assert process.wait() == 0, site.output(process)
    return site.output(process).rstrip().rpartition("\n")[2]


def copy_war(size, site):
    """Makes it the whole of a new SQLite site's data."""
    kept = KEPT / slug_of(size)
    if not kept.exists():
        print(f"Bots are playing {size}, once. It will be kept in {kept}.", flush=True)
        with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as fresh:
            fresh.run("migrate")
            players, turns = size.split("x")
            shell(
                fresh, f"from tests.benchmarks._last_season import *; last_turn({players}, {turns})"
            )
            KEPT.mkdir(parents=True, exist_ok=True)
            shutil.move(fresh.data, kept)
    shutil.copytree(kept, site.data)
    site.run("migrate")


def archive_of(size):
    kept = KEPT / f"{slug_of(size)}.json"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
            copy_war(size, site)
            command = [sys.executable, "-m", "salient", "export", slug_of(size)]
            kept.write_bytes(subprocess.check_output(command, cwd=ROOT, env=site.environment))
    return kept.read_bytes()
