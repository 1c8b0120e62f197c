"""The roster inside a zip, unpacked in memory and never past the limit."""

import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rosters.readers.builders.limits import MAX_BYTES, MAX_ZIP_ENTRIES, unreadable
from rulekit.words import say

_SUFFIXES = (".ros", ".rosz", ".json", ".xml")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(data: bytes) -> bool:
    return b"[Content_Types].xml" in data or b"application/vnd.oasis.opendocument" in data[:200]


def unpack(data: bytes) -> bytes:
    if is_workbook(data):
        raise unreadable(say("This is a document. Copy the list’s text from it, and paste that."))
    # Counted first, because opening a zip reads its whole directory.
    if data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
        raise unreadable(
            say("This zip is over the limit of %(limit)s files.", limit=MAX_ZIP_ENTRIES)
        )
    try:
        with ZipFile(BytesIO(data)) as archive, archive.open(_roster(archive)) as file:
            # A zip can lie about its sizes, so the read is bounded too.
            return file.read(MAX_BYTES + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise unreadable(say("This zip is damaged. Export the list again.")) from None


def _roster(archive: ZipFile) -> ZipInfo:
    if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
        raise unreadable(say("This zip unpacks to more than the limit of 10 MB."))
    # A Mac adds a hidden twin of each file.
    files = [
        entry
        for entry in archive.infolist()
        if entry.file_size and not PurePosixPath(entry.filename).name.startswith("._")
    ]
    rosters = [entry for entry in files if entry.filename.lower().endswith(_SUFFIXES)] or files
    if len(rosters) != 1:
        raise unreadable(say("This zip must hold exactly one list. Unpack it, and choose one."))
    (entry,) = rosters
    # The other methods cannot be stopped part of the way through a block.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise unreadable(say("This zip has a password or unusual compression. Unpack it first."))
    return entry
