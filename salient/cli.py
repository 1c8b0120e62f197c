import os
import sys
from importlib.metadata import version

from salient import environment, memory
from salient.folders import data_dir


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would answer with its own.
        sys.stdout.write(version("salient") + "\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salient.settings")
    if sys.argv[1:2] == ["demo"]:
        _keep_demo_apart()
    if sys.argv[1:2] in (["demo"], ["serve"]):
        memory.economise()
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["salient", *sys.argv[1:]])
    except Exception as error:
        from web import disk

        if found := disk.fault_behind(error):
            raise SystemExit(" ".join(disk.word_for_owner(found))) from None
        raise


def _keep_demo_apart() -> None:
    environment.load_file()
    os.environ["SALIENT_DATA_DIR"] = str(data_dir() / "demo")
    os.environ["SALIENT_DEMO"] = "true"
    for name in ("DATABASE_URL", "REDIS_URL", "SALIENT_URL", "SALIENT_ENV_FILE"):
        os.environ.pop(name, None)
