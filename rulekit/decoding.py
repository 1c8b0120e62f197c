"""Text as editors and spreadsheets save it."""

import re
import unicodedata

from charset_normalizer import from_bytes

# Given more to choose from, the library misreads short French files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff\ufffe\uffff]")


def decode(data: bytes) -> str:
    """With no byte-order mark and with Unix line ends. What is not text at all gives one NUL."""
    # Rows full of signs such as ™ score above 1 for noise, and UTF-16 taken for UTF-8 about 4.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3.0, preemptive_behaviour=False)
    # They come best first, but by the library's score "ÃŽle" beats UTF-8's "Île".
    text = str(min(readings, key=lambda reading: reading.encoding != "utf_8", default="\0"))
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a chat keeps its code fences. Blanking them keeps the line numbers.
    return re.sub(r"(?m)^```\w*$", "", text)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def folded(text: str) -> str:
    """For matching words: lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))
