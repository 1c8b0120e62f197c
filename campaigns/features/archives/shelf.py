"""Keeps on disk what grows with a campaign, so that memory does not."""

from collections.abc import Iterator, Mapping
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar

import msgspec
from django.conf import settings

Value = TypeVar("Value")
IN_MEMORY = 2 * 1024 * 1024
LENGTH_BYTES = 4


def scratch_file() -> IO[bytes]:
    """Gone once closed. It is in the data folder, because /tmp is often memory."""
    return SpooledTemporaryFile(IN_MEMORY, dir=str(settings.DATA_DIR))


class Shelf(Mapping[int, Value]):
    """Values by number, as JSON, in the order of their arrival. Shelves can share a file."""

    def __init__(self, file: IO[bytes], kind: type[Value]) -> None:
        self.file, self.decoder = file, msgspec.json.Decoder(kind)
        self.places: dict[int, int] = {}

    def put_json(self, number: int, text: bytes) -> None:
        """It is not checked until it is read."""
        self.places[number] = self.file.seek(0, SEEK_END)
        self.file.write(len(text).to_bytes(LENGTH_BYTES) + text)

    def __setitem__(self, number: int, value: Value) -> None:
        self.put_json(number, msgspec.json.encode(value))

    def __getitem__(self, number: int) -> Value:
        self.file.seek(self.places[number])
        return self.decoder.decode(self.file.read(int.from_bytes(self.file.read(LENGTH_BYTES))))

    def __contains__(self, number: object) -> bool:
        return number in self.places

    def __iter__(self) -> Iterator[int]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)
