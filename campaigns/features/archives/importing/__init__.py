"""Importing an archive: it is read, checked, stored unseen and rehearsed, and only then shown."""

from campaigns.features.archives.importing.service import DROPPED, import_archive

__all__ = ["DROPPED", "import_archive"]
