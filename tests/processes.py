"""A whole site in processes of its own, started as an operator would start it."""

import os
import re
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).parent.parent
# Only a guard against hanging: nothing is expected to take this long.
GIVE_UP_SECONDS = 120

# One transaction, so that no sweep comes between the start and the challenge.
OVERDUE_CAMPAIGN = """
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from campaigns.rules.moves import Challenge, Start
from campaigns.services.play import make_move
from tests.factories import Club

with transaction.atomic():
    club = Club(start=False, schedule={"conquest": "PT2H", "combat": "PT6H"})
    began = timezone.now() - timedelta(hours=2)
    make_move(club.campaign, club.organiser, Start(), now=began)
    make_move(club.campaign, club.accounts["A"], Challenge(2, "13", "10"), now=began)
    assert club.campaign.phase == "conquest"
"""


class Installation:
    def __init__(self, folder, root=ROOT, **environment):
        self.folder, self.root = folder, root
        self.data = folder / "data"
        ours = ("SALIENT_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONUNBUFFERED")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "SALIENT_DATA_DIR": str(self.data),
            "SALIENT_SWEEP_SECONDS": "0.2",
            "PYTHONUTF8": "1",
            **environment,
        }
        self.logs = {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.logs:
            process.terminate()
        for process in self.logs:
            try:
                process.wait(GIVE_UP_SECONDS)
            finally:
                process.kill()

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [sys.executable, "-m", "salient", *arguments],
            cwd=self.root,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=GIVE_UP_SECONDS,
        )
        assert done.returncode == 0 or not check, done.stderr
        return done

    def start(self, module, *arguments):
        return self.spawn([sys.executable, "-m", module, *arguments], self.environment)

    def spawn(self, command, environment):
        log = self.folder / f"{len(self.logs)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                command,
                cwd=self.root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        self.logs[process] = log
        return process

    def serve(self, command="serve", *arguments):
        """Returns the process and its port, once it says that it is up."""
        process = self.start("salient", command, "--port", "0", *arguments)
        self.wait_until(lambda: "Ctrl-C" in self.output(process))
        return process, int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.output(process))[1])

    def stop(self, process, signal):
        process.send_signal(signal)
        return process.wait(GIVE_UP_SECONDS)

    def output(self, process):
        return self.logs[process].read_text(encoding="utf-8")

    def wait_until(self, condition):
        give_up_at = time.monotonic() + GIVE_UP_SECONDS
        while not condition():
            alive = any(process.poll() is None for process in self.logs)
            assert alive and time.monotonic() < give_up_at, "\n".join(map(self.output, self.logs))
            time.sleep(0.1)

    def add_overdue_campaign(self):
        """A conquest phase with one battle declared, whose deadline has just passed."""
        self.run("shell", "-c", OVERDUE_CAMPAIGN)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def status_of(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=GIVE_UP_SECONDS)
    try:
        connection.request("GET", path)
        return connection.getresponse().status
    finally:
        connection.close()
