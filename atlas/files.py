"""Map files on their way into the library and out of it."""

from base64 import b64encode
from functools import lru_cache
from pathlib import PurePath

import msgspec
from django.db import transaction
from msgspec.structs import asdict

from accounts.models import User
from atlas import services
from atlas.known_sites import kinds_known_to
from atlas.models import LibraryMap, Upload
from atlas.pictures import keep_decoded
from mapgraph.native import carrying
from mapgraph.pictures import reencoded
from mapgraph.readers import Choices, Reading, read_map
from mapgraph.remarks import MapError
from mapgraph.site_kinds import SiteKind
from rulekit.capped import OverCap, run_capped
from rulekit.text import gettext_noop
from web.forms import plain

UNFINISHED_KEPT = 5
# Up to this, starting a child process would cost more than reading the file.
SMALL_BYTES = 256 * 1024


@lru_cache(maxsize=4)
def _cached(data: bytes, filename: str, choices: Choices, kinds: bytes) -> Reading:
    known = msgspec.json.decode(kinds, type=dict[str, SiteKind])
    if len(data) <= SMALL_BYTES:
        return read_map(data, filename, choices, known)
    try:
        return run_capped(read_map, data, filename, choices, known, megabytes=2048, seconds=120)
    except OverCap:
        raise MapError(
            gettext_noop("This map needs more memory or time than the site has. Simplify it.")
        ) from None


def _read(data: bytes, filename: str, choices: Choices, kinds: object) -> Reading:
    return _cached(data, filename, choices, msgspec.json.encode(kinds, order="sorted"))


def receive(owner: User, data: bytes, filename: str, choices: Choices) -> Upload:
    """Raises `MapError`, and keeps nothing, for a file that cannot be read."""
    _read(data, _short(filename), choices, kinds_known_to(owner))
    return hold(owner, data, filename, choices)


def _short(filename: str) -> str:
    return plain(filename)[-200:]


def hold(owner: User, data: bytes, filename: str, choices: Choices) -> Upload:
    """Keeps a file without reading it."""
    upload = owner.map_uploads.create(
        filename=_short(filename),
        source=data,
        choices=msgspec.to_builtins(choices),
        site_kinds=msgspec.to_builtins(kinds_known_to(owner)),
    )
    unfinished = owner.map_uploads.filter(library_map=None)
    oldest = list(unfinished.values_list("pk", flat=True)[UNFINISHED_KEPT:])
    unfinished.filter(pk__in=oldest).delete()
    return upload


def choices_of(upload: Upload) -> Choices:
    return msgspec.convert(upload.choices, Choices)


def read(upload: Upload) -> Reading:
    return _read(bytes(upload.source), upload.filename, choices_of(upload), upload.site_kinds)


def choose(upload: Upload, choices: Choices) -> None:
    """Choices with which the file cannot be read raise `MapError`, and the earlier ones stay."""
    _read(bytes(upload.source), upload.filename, choices, upload.site_kinds)
    upload.choices = msgspec.to_builtins(choices)
    upload.save(update_fields=["choices"])


def suggested_name(upload: Upload) -> str:
    if upload.library_map:
        return upload.library_map.name
    return read(upload).chart.name or PurePath(upload.filename).stem[:80]


def finish(upload: Upload, name: str) -> LibraryMap:
    """Makes the file's map. Done again, it replaces that map, as a change that can be undone."""
    reading = read(upload)
    # Before the lock, since it waits its turn.
    decoded = reencoded(reading.picture) if reading.picture else None
    with transaction.atomic():
        locked = Upload.objects.select_for_update().defer("source").get(pk=upload.pk)
        if kept := locked.library_map:
            services.replace_document(kept, reading.chart)
            services.rename(kept, name)
            return kept
        picture = keep_decoded(*decoded) if decoded else None
        locked.library_map = kept = services.add(upload.owner, reading.chart, name, picture)
        locked.save(update_fields=["library_map"])
    return kept


def native_file(library_map: LibraryMap) -> bytes:
    """The map and its picture in one file, which `receive` reads back."""
    fields = asdict(carrying(services.named(library_map), {}))
    fields = {name: value for name, value in fields.items() if value is not msgspec.UNSET}
    if picture := library_map.picture:
        fields["picture"] = f"data:image/webp;base64,{b64encode(picture.data).decode()}"
    return msgspec.json.encode(fields)
