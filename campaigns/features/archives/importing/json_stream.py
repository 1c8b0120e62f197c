"""Splitting a JSON text that may be larger than memory into the texts of its values."""

import json
import re
from collections.abc import Callable, Iterator

PIECE = 64 * 1024
_SIGN = re.compile(r"[^ \t\r\n]")


class JsonStream:
    """A caller of `items` or `members` reads one value at each turn. Faults are `ValueError`s."""

    def __init__(self, read: Callable[[int], str], longest: int) -> None:
        self.read, self.longest = read, longest
        self.text, self.at = "", 0
        self.decoder = json.JSONDecoder()

    def next_sign(self) -> str:
        """Empty at the end of the text."""
        while not (found := _SIGN.search(self.text, self.at)):
            self.at = len(self.text)
            if not self._read_more():
                return ""
        self.at = found.start()
        return found[0]

    def value(self) -> bytes:
        self.next_sign()
        while True:
            try:
                end = self.decoder.raw_decode(self.text, self.at)[1]
            except json.JSONDecodeError as fault:
                if not self._read_more():
                    raise ValueError(fault.msg.removesuffix(" starting at")) from None
                continue
            # A number may go on in the next piece.
            if end < len(self.text) or not self._read_more():
                start, self.at = self.at, end
                return self.text[start:end].encode()

    def items(self, brackets: str = "[]") -> Iterator[None]:
        self._take(brackets[0])
        if self.next_sign() == brackets[1]:
            self.at += 1
            return
        yield
        while self._take("," + brackets[1]) == ",":
            yield

    def members(self) -> Iterator[str]:
        for _ in self.items("{}"):
            if self.next_sign() != '"':
                raise ValueError("Expecting a name")
            name = json.loads(self.value())
            self._take(":")
            yield name

    def _take(self, signs: str) -> str:
        sign = self.next_sign()
        if not sign or sign not in signs:
            raise ValueError(f"Expecting one of {signs}")
        self.at += 1
        return sign

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is parsed only a few times."""
        held = len(self.text) - self.at
        if held > self.longest or not (more := self.read(max(PIECE, held))):
            return False
        self.text, self.at = self.text[self.at :] + more, 0
        return True
