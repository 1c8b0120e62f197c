"""Static files under hashed names, collected when the site starts so that no install needs to."""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files.storage import Storage, storages
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

logger = logging.getLogger(__name__)

# Libraries bring these, and no page uses them.
UNUSED = ["redoc/*", "*/redoc/*", "rest_framework/*"]
# A process of the last version may still be serving from its folder.
FOLDERS_KEPT = 3

Sources = dict[str, tuple[Storage, str]]


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


def storage() -> Storage:
    """The `staticfiles` backend. A site that cannot collect its files is slower, but still up."""
    try:
        return HashedStorage(location=collect(settings.DATA_DIR / "static"))
    except (OSError, ValueError) as error:
        logger.warning("Static files are served under their plain names: %s", error)
        return StaticFilesStorage()


class StaticFiles(WhiteNoiseMiddleware):
    """Serves the collected folder, whose name is not known when the settings are read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        super().__init__(get_response)
        if isinstance(collected := storages["staticfiles"], HashedStorage):
            self.add_files(collected.location, prefix=settings.STATIC_URL)


def collect(parent: Path) -> Path:
    """A folder named after all that it holds, so that an upgrade never meets an old file."""
    sources = _sources()
    folder = parent / _digest(sources)
    if not folder.exists():
        parent.mkdir(exist_ok=True)
        # Renamed into place whole, so that workers starting together need no lock.
        with tempfile.TemporaryDirectory(prefix=".", dir=parent) as scratch:
            draft = Path(scratch) / "static"
            _fill(draft, sources)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
        _prune(parent)
    return folder


def _sources() -> Sources:
    found: Sources = {}
    for finder in finders.get_finders():
        for path, source in finder.list(UNUSED):
            found.setdefault(Path(path).as_posix(), (source, path))
    return found


def _digest(sources: Sources) -> str:
    digest = hashlib.sha256()
    for name, (source, path) in sorted(sources.items()):
        with Path(source.path(path)).open("rb") as file:
            digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def _fill(folder: Path, sources: Sources) -> None:
    """What `collectstatic` does, which can only write straight into the folder being served."""
    target = HashedStorage(location=folder)
    for name, (source, path) in sources.items():
        with source.open(path) as file:
            target.save(name, file)
    for _name, _hashed, outcome in target.post_process(sources):
        if isinstance(outcome, Exception):
            raise ValueError(outcome)


def _prune(parent: Path) -> None:
    newest_first = sorted(parent.glob("[!.]*"), key=lambda path: -path.stat().st_mtime)
    for folder in newest_first[FOLDERS_KEPT:]:
        shutil.rmtree(folder, ignore_errors=True)
