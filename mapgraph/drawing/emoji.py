"""Emoji that are written as several characters."""

import re

# Another emoji that is joined on, or a skin tone.
MERGED = re.compile("\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[\U0001f3fb-\U0001f3ff]")
FLAG_LETTERS = {0x1F1E6 + n: ord("A") + n for n in range(26)}


def simplified(text: str) -> str:
    """Each such emoji as its first sign, and a flag as its country's two letters."""
    return MERGED.sub("", text).translate(FLAG_LETTERS)
