"""Times the main requests over HTTP, beside release 0.1.0. docs/speed.md gives the method."""

import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.processes import ROOT, Installation

RELEASE = "1354079"
ROUNDS = 3
# Players, and how many campaigns of that size: a last season has only seven closes to time.
SIZES = ((12, 2), (120, 1))
# The most times the release's cost.
AIMS = {
    "Unchanged poll": 1.5,
    "State, repeated": 1.5,
    "State, first after a move": 1.5,
    "Campaign page, repeated": 2,
    "Campaign page, first after a move": 2,
    "One move": 1.5,
    "Closing a phase": 1.5,
}
# The bots read the site's database, so each checkout runs its own client, with its own settings.
MEASURE = """
import json
from tests.benchmarks._timing import measure
print(json.dumps(measure({port}, {players}, {campaigns})))
"""


def unpack_release(folder):
    files = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
    return folder


def measure(root, players, campaigns):
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), root, SALIENT_SWEEP_SECONDS="15") as installation,
    ):
        _, port = installation.serve()
        script = MEASURE.format(port=port, players=players, campaigns=campaigns)
        *weight, times = installation.run("shell", "-v0", "-c", script).stdout.splitlines()
    return weight[0], json.loads(times)


def compare(release, players, campaigns, rounds):
    """In turns, so that a machine whose speed drifts favours neither."""
    before, after = defaultdict(list), defaultdict(list)
    for _ in range(rounds):
        for root, times in ((release, before), (ROOT, after)):
            weight, measured = measure(root, players, campaigns)
            for name in AIMS:
                times[name] += measured[name]
    print(f"\n{weight}\n\n| | 0.1.0 | Now | Times as much | Aim |\n| --- | --- | --- | --- | --- |")
    for name, aim in AIMS.items():
        old, new = median(before[name]), median(after[name])
        ratio = f"{new / old:.2f}" if new <= aim * old else f"**{new / old:.2f}**"
        print(f"| {name} | {old:.1f} ms | {new:.1f} ms | {ratio} | {aim} |", flush=True)


def run():
    with tempfile.TemporaryDirectory() as folder:
        release = unpack_release(Path(folder) / "release")
        for (players, campaigns), rounds in zip(SIZES, (ROUNDS, 1), strict=True):
            compare(release, players, campaigns, rounds)
