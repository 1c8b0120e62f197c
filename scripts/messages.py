"""Brings each translation's file up to date with the source: `make messages`."""

import io
import os
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from missions.catalogue import translatable_texts
from scripts.compiling import LOCALE, compile_translations

ROOT = LOCALE.parent
PACKAGES = (
    "accounts",
    "atlas",
    "campaigns",
    "mapgraph",
    "missions",
    "rosters",
    "rulekit",
    "salient",
    "web",
)
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **dict.fromkeys(("gettext_lazy", "gettext_noop", "say")),
    **dict.fromkeys(("ngettext_lazy", "say_many"), (1, 2)),
    "pgettext_lazy": ((1, "c"), 2),
}


def _sources() -> Iterator[tuple[Path, str]]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "migrations" not in path.parts:
                yield path, path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "templates").rglob("*.*")):
        # What Django makes of a template has its calls right, but not its indentation.
        lines = templatize(path.read_text(encoding="utf-8")).splitlines()
        yield path, "\n".join(line.strip() for line in lines)


def extracted() -> Catalog:
    found = Catalog()
    for path, source in _sources():
        calls = extract("python", io.BytesIO(source.encode()), KEYWORDS, ("Translators:",))  # type: ignore[arg-type]
        for _, message, comments, context in calls:
            place = (path.relative_to(ROOT).as_posix(), None)
            found.add(message, locations=[place], auto_comments=comments, context=context)  # type: ignore[list-item]
    for text in translatable_texts():
        found.add(text, locations=[("missions/data", None)])  # type: ignore[list-item]
    return found


def save(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salient.settings")
    django.setup()
    source = extracted()
    for path in sorted(LOCALE.glob("*/LC_MESSAGES/django.po")):
        with path.open("rb") as file:
            catalog = read_po(file)
        catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
        save(path, catalog)
        missing = [
            m for m in catalog if m.id and not (all(m.string) if m.pluralizable else m.string)
        ]  # type: ignore[arg-type]
        print(f"{path.relative_to(ROOT)}: {len(catalog)} messages, {len(missing)} to translate")
    compile_translations()


if __name__ == "__main__":
    main()
