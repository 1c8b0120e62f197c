"""Importing an archive: it is read, checked, stored and rehearsed, and only then committed."""

from campaigns.features.archives.importing.storing import DROPPED, import_archive

__all__ = ["DROPPED", "import_archive"]
