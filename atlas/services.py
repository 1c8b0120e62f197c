"""Every change to a library's maps."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from atlas.models import LibraryMap, Picture
from atlas.names import STEM, free_name, tidied
from atlas.opened_maps import open_document
from atlas.pictures import drop_unused_pictures
from mapgraph import editing
from mapgraph.native import Map, checked
from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

UNDO_DEPTH = 50


class StaleMap(MapError):
    def __init__(self) -> None:
        super().__init__(
            gettext_noop(
                "The map has changed since you last saw it, perhaps in another tab or because "
                "this was sent twice. Nothing more was done."
            )
        )


def keep(owner: User, chart: Map, name: str, picture: Picture | None = None) -> LibraryMap:
    """A form that is sent twice finds the map that it made the first time."""
    chart = checked(chart)
    same = owner.maps.filter(name__startswith=tidied(name)[:STEM], document=_document(chart))
    return same.first() or add(owner, chart, name, picture)


def add(owner: User, chart: Map, name: str, picture: Picture | None = None) -> LibraryMap:
    return owner.maps.create(
        name=free_name(owner.pk, name),
        document=_document(chart),
        sector_count=len(chart.sectors),
        picture=picture,
    )


def rename(library_map: LibraryMap, name: str) -> None:
    library_map.name = free_name(library_map.owner_id, name, but=library_map.pk)
    library_map.save(update_fields=["name", "changed_at"])


def duplicate(original: LibraryMap) -> LibraryMap:
    return LibraryMap.objects.create(
        owner_id=original.owner_id,
        name=free_name(original.owner_id, _("%(name)s (copy)") % {"name": original.name[:70]}),
        document=original.document,
        sector_count=original.sector_count,
        picture_id=original.picture_id,
        sketch=original.sketch,
        used_sketch=original.used_sketch,
    )


def delete(library_map: LibraryMap) -> None:
    library_map.delete()
    drop_unused_pictures()


def replace_document(library_map: LibraryMap, chart: Map) -> None:
    """One change, which can be undone."""
    chart = checked(chart)
    with _changing(library_map, None):
        _record(library_map, chart, "replace", _used_sketch(library_map))
        # Marks are traced afresh from the new sectors, when they are next wanted.
        _store_sketch(library_map, None)


def redraw(library_map: LibraryMap, chart: Map, sketch: object) -> None:
    """`chart` was worked out from the map as the caller has it, and from `sketch`."""
    with _changing(library_map, library_map.version):
        _record(library_map, chart, "replace", _used_sketch(library_map))
        _store_sketch(library_map, sketch)


def edit(library_map: LibraryMap, change: editing.Edit, version: int | None = None) -> None:
    """`version` is the one that the change was meant for."""
    seen = library_map.version
    if version not in (None, seen):
        raise StaleMap
    # Worked out before the lock, since a large map takes seconds.
    opened = open_document(library_map.document)
    edited = editing.apply(opened.native, change, lambda: opened.layout.shapes)
    with _changing(library_map, seen):
        _record(library_map, edited, str(change.__struct_config__.tag))


def undo(library_map: LibraryMap, version: int | None = None) -> None:
    with _changing(library_map, version):
        revision = library_map.revisions.first()
        if revision is None:
            raise MapError(gettext_noop("There is nothing to undo."))
        _store(library_map, msgspec.json.decode(zlib.decompress(revision.packed), type=Map))
        if revision.sketch is not None:
            _store_sketch(library_map, revision.sketch or None)
        revision.delete()


def named(library_map: LibraryMap) -> Map:
    return replace(library_map.native(), name=library_map.name)


@contextmanager
def _changing(library_map: LibraryMap, version: int | None) -> Iterator[None]:
    with transaction.atomic():
        row = get_object_or_404(LibraryMap.objects.select_for_update(), pk=library_map.pk)
        if version not in (None, row.version):
            raise StaleMap
        library_map.version, library_map.document = row.version, row.document
        library_map.sector_count = row.sector_count
        yield


def _record(library_map: LibraryMap, chart: Map, change: str, sketch: object = None) -> None:
    if _document(chart) == library_map.document:
        return
    revisions = library_map.revisions
    if library_map.sector_count:
        packed = zlib.compress(library_map.document.encode(), 1)
        revisions.create(packed=packed, change=change, sketch=sketch)
        revisions.filter(pk__in=list(revisions.values_list("pk", flat=True)[UNDO_DEPTH:])).delete()
    _store(library_map, chart)


def _store(library_map: LibraryMap, chart: Map) -> None:
    library_map.document, library_map.sector_count = _document(chart), len(chart.sectors)
    library_map.version += 1
    library_map.save(update_fields=["document", "sector_count", "version", "changed_at"])


def _used_sketch(library_map: LibraryMap) -> object:
    return library_map.used_sketch or library_map.sketch or {}


def _store_sketch(library_map: LibraryMap, sketch: object) -> None:
    library_map.sketch, library_map.used_sketch = sketch, None
    library_map.save(update_fields=["sketch", "used_sketch"])


def _document(chart: Map) -> str:
    return msgspec.json.encode(chart).decode()
