"""Compiles the translations with Babel, so that installing needs no gettext."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def _with_singulars(catalog: Catalog) -> Catalog:
    """Debian 12's Python (3.11.2) cannot find "Victory" alone if it also has a plural."""
    for message in [message for message in catalog if message.pluralizable and message.string]:
        alone = Message(message.id[0], message.string[0], context=message.context)  # type: ignore[index]
        # Under its own id it would be merged back into the plural.
        catalog[f"{alone.id} (alone)"] = alone
    return catalog


def compile_translations() -> list[Path]:
    compiled = []
    for source in sorted(LOCALE.glob("*/LC_MESSAGES/django.po")):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            output = io.BytesIO()
            write_mo(output, _with_singulars(read_po(io.BytesIO(source.read_bytes()))))
            target.write_bytes(output.getvalue())
        compiled.append(target)
    return compiled
