import re
import unicodedata
from typing import Annotated

from msgspec import Meta

# PostgreSQL cannot store a NUL, and XML cannot hold the other control characters.
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f"
PLAIN = rf"^[^{_CONTROLS}]*$"
NOT_BLANK = rf"^(?=\s*\S)[^{_CONTROLS}]*$"

NAME_LENGTH = 80
Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=NOT_BLANK)]
Label = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=PLAIN)]
Reason = Annotated[str, Meta(max_length=1000, pattern=NOT_BLANK)]
Story = Annotated[str, Meta(max_length=10_000, pattern=PLAIN)]

# What every limit means by a megabyte.
MB = 1024 * 1024

LINE_BREAKS = re.compile(r"[\t\n-\r\x1c-\x1e\x85\u2028\u2029]+")
DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def one_line(name: str) -> str:
    """Without what would let a name start a line of its own, or turn the words after it round."""
    if name.isprintable():
        return name
    folded = DIRECTION_MARKS.sub("", LINE_BREAKS.sub(" ", name)).strip()
    return folded or ("\N{REPLACEMENT CHARACTER}" if name.strip() else "")


def isolated(name: str) -> str:
    """For setting in a sentence. One in a right-to-left script leaves its neighbours in place."""
    name = one_line(name)
    if name.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def gettext_noop(message: str) -> str:
    """Marks a message for translation in code that cannot import Django."""
    return message
