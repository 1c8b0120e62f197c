"""Schemathesis for longer than the tests can. Any 5xx, or reply outside the schema, fails."""

import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent.parent / "web" / "guards" / "test_schemathesis.py"


def run(examples=100, seed=2):
    print(f"{examples} valid and {examples} invalid requests for each operation, seed {seed}")
    sys.stdout.flush()
    asked = {"SALIENT_FUZZ_EXAMPLES": str(examples), "SALIENT_FUZZ_SEED": str(seed)}
    # Another benchmark may have set Django up on a site of its own.
    inherited = {name: v for name, v in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", str(TESTS)]
    if subprocess.run(command, env=inherited | asked, check=False).returncode:
        sys.exit("The API failed under fuzzing.")


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
