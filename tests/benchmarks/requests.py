"""Times the main requests over HTTP, against `GET /api/v1/me/`. docs/speed.md gives the method."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT, Installation


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), SALIENT_SWEEP_SECONDS="15") as site,
    ):
        _, port = site.serve()
        # The bots read the site's database, so they need a process with its settings.
        command = f"from tests.benchmarks._timing import report; report({port})"
        subprocess.run(
            [sys.executable, "-m", "salient", "shell", "--no-imports", "-c", command],
            cwd=ROOT,
            env=site.environment,
            check=True,
        )
