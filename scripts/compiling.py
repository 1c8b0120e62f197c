"""Compiles the translations with Babel, so that installing needs no gettext."""

import io
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def compile_translations() -> list[Path]:
    compiled = []
    for source in sorted(LOCALE.glob("*/LC_MESSAGES/django.po")):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            output = io.BytesIO()
            write_mo(output, read_po(io.BytesIO(source.read_bytes())))
            target.write_bytes(output.getvalue())
        compiled.append(target)
    return compiled
