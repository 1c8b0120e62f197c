"""Hatchling runs this for every build, editable ones too."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TranslationsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        compiled = runpy.run_path(str(root / "scripts" / "compiling.py"))["compile_translations"]()
        # A checkout uses its own files, where copies would go stale.
        if version != "editable":
            for path in (root / "templates", root / "static", *compiled):
                build_data["force_include"][str(path)] = (
                    f"salient/{path.relative_to(root).as_posix()}"
                )
