"""Runs deploy/install.sh into a scratch folder, then again as an upgrade, and checks each site.

The install is real. A stand-in takes the commands that would change this machine: it notes them,
and runs the unit's command as systemd would, on a free port of loopback.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UNIT = "etc/systemd/system/salient.service"
DOMAIN = "club.example"


def stand_in(root: Path, command: list[str]) -> int:
    with (root / "commands").open("a") as notes:
        print(*command, file=notes)
    match command:
        case ["id", _]:
            return 0 if "useradd" in (root / "commands").read_text() else 1
        case ["systemctl", "stop", "salient"]:
            stop(root)
        case ["systemctl", "enable", *_, "--now", "salient"]:
            start(root)
        case ["journalctl", *_]:
            sys.stdout.write((root / "journal").read_text())
    return 0


def start(root: Path) -> None:
    unit = (root / UNIT).read_text()
    variables = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    [command] = re.findall(r"^ExecStart=(.*)", unit, re.MULTILINE)
    with (root / "journal").open("w") as journal:
        service = subprocess.Popen(
            shlex.split(command),
            cwd="/",
            env={**variables, "PORT": "0"},
            stdout=journal,
            stderr=journal,
        )
    (root / "pid").write_text(str(service.pid))


def stop(root: Path) -> None:
    with suppress(FileNotFoundError, ProcessLookupError):
        pid = int((root / "pid").read_text())
        (root / "pid").unlink()
        os.kill(pid, signal.SIGTERM)
        # Nobody may be left to reap it, so it is gone once it has no command line.
        while Path(f"/proc/{pid}/cmdline").read_text():
            time.sleep(0.1)


def prepare(root: Path) -> None:
    tools = {
        "stand-in": f'exec {shlex.join([sys.executable, __file__, str(root)])} "$@"',
        "bin/runuser": 'shift 3; exec "$@"',
    }
    (root / "bin").mkdir()
    for name, line in tools.items():
        (root / name).write_text(f"#!/bin/sh\n{line}\n")
        (root / name).chmod(0o755)
    (root / "etc/caddy").mkdir(parents=True)
    (root / "etc/caddy/Caddyfile").write_text("other.example {\n\trespond 204\n}\n")


def run(root: Path, *command: str | Path, status: int = 0, **variables: str) -> str:
    ours = ("SALIENT_", "DJANGO_", "PYTHONPATH", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {
        "SALIENT_ROOT": str(root),
        "PATH": f"{root}/bin:{os.environ['PATH']}",
        # Compiling is most of an install's time.
        "PIP_COMPILE": "0",
        "XDG_DATA_HOME": str(root / "xdg"),
        "XDG_CONFIG_HOME": str(root / "xdg"),
        **variables,
    }
    done = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def check_files(root: Path) -> None:
    assert run(root, "systemd-analyze", "verify", root / UNIT) == ""
    # So that Caddy asks nobody for a certificate, and changes nothing outside the folder.
    options = "{\n\tadmin off\n\tlocal_certs\n\tskip_install_trust\n}\n"
    (trial := root / "etc/caddy/Caddyfile.trial").write_text(options + "import Caddyfile\n")
    caddyfile = ("--adapter", "caddyfile", "--config", trial)
    run(root, "caddy", "validate", *caddyfile)
    routes = run(root, "caddy", "adapt", *caddyfile)
    assert all(f'"{part}"' in routes for part in (DOMAIN, "127.0.0.1:8000", "other.example"))
    assert (root / "etc/salient/salient.env").stat().st_mode & 0o007 == 0


def check(root: Path) -> None:
    install, salient = ROOT / "deploy/install.sh", root / "usr/local/bin/salient"
    current, settings = root / "opt/salient/current", root / "etc/salient/salient.env"
    run(root, "shellcheck", install, ROOT / "deploy/salient")
    assert "--tunnel" in run(root, install, status=2)
    assert "not a domain name" in run(root, install, "my club", status=1)
    assert not (root / "commands").exists()

    assert f"https://{DOMAIN}/setup/" in run(root, install, "https://Club.Example/")
    check_files(root)
    run(root, salient, "adduser", "olga", "--token")
    first, service = current.resolve(), (root / "pid").read_text()
    with settings.open("a") as file:
        file.write("SALIENT_MAIL_FROM=$a#b@club.example\nEMAIL_URL=dummymail://")

    assert "untouched" in run(root, install, status=1, PIP_NO_INDEX="1", PIP_FIND_LINKS="")
    assert (current.resolve(), (root / "pid").read_text()) == (first, service)

    (current.parent / "release-older").mkdir()
    run(root, install, DOMAIN)
    check_files(root)
    assert set(current.parent.glob("release-*")) == {first, current.resolve()} != {first}
    assert (root / "commands").read_text().count("useradd") == 1
    assert settings.read_text().count("SALIENT_URL=") == 1
    assert "olga" in run(root, salient, "dumpdata", "accounts.user")
    health = run(root, salient, "doctor")
    assert f"https://{DOMAIN}" in health and "$a#b@club.example" in health, health


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(stand_in(Path(sys.argv[1]), sys.argv[2:]))
    with tempfile.TemporaryDirectory() as scratch:
        prepare(folder := Path(scratch).resolve())
        try:
            check(folder)
        finally:
            stop(folder)
    print("The script installs, survives a failed upgrade, and upgrades.")
