"""Runs benchmarks by name, or all of them: `make bench ARGS=panning`."""

import importlib
import pkgutil
import sys
from pathlib import Path


def main(chosen):
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if not module.name.startswith("_")]
    if unknown := [name for name in chosen if name not in known]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(known)}.")
    for name in chosen or known:
        print(f"\n== {name} ==", flush=True)
        importlib.import_module(f"tests.benchmarks.{name}").run()


if __name__ == "__main__":
    main(sys.argv[1:])
