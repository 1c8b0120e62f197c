"""Closing deployment with every pick outstanding, through the service, on SQLite."""

import json
import tempfile
from pathlib import Path

from tests.benchmarks._wars import shell
from tests.processes import Installation

# Players, and the most times the cost of 120.
AIMS = {120: 1, 240: 2.5, 500: 8}


def run():
    script = f"from tests.benchmarks._neighbours_setup import *; print_closings({list(AIMS)})"
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.run("migrate")
        seconds = json.loads(shell(site, script))
    print("| Players | Processor time | Times 120 | Aim | Under the lock |\n" + "| --- " * 5 + "|")
    for (players, aim), (taken, locked) in zip(AIMS.items(), seconds, strict=True):
        print(
            f"| {players} | {taken:.2f} s | {taken / seconds[0][0]:.1f} | {aim} | {locked:.2f} s |"
        )


if __name__ == "__main__":
    run()
