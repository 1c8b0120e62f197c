"""Numbers in which a comma or a point may mark either decimals or thousands."""

import re
from collections.abc import Iterable

from rulekit.spreadsheet import number

EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}([,.])\d{3}")
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")
OTHER = {",": ".", ".": ","}


def sector_value(text: str) -> int | None:
    value = None if EITHER.fullmatch(text) else number(text)
    return int(value) if value is not None and value.is_integer() and 0 <= value <= 1000 else None


class Notation:
    """How one file writes its numbers, judged from those that leave no doubt."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._decimal_marks: set[str] = set()
        self._has_hundreds = False
        for cell in cells:
            if EITHER.fullmatch(cell):
                continue
            if grouped := GROUPED.fullmatch(cell):
                self._decimal_marks.update(OTHER.get(grouped[1], ""))
            elif (amount := number(cell)) is not None:
                self._decimal_marks.update(re.findall("[,.]", cell))
                self._has_hundreds |= abs(amount) >= 100

    def is_doubtful(self, cell: str) -> bool:
        """Programs write 1.200 for a decimal, but beside 900 it may be a person's thousand."""
        either = EITHER.fullmatch(cell)
        if not either or len(self._decimal_marks) == 1:
            return False
        return either[1] == "," or (self._has_hundreds and (number(cell) or 0) < 100)

    def read(self, cell: str) -> float | None:
        grouped = GROUPED.fullmatch(cell)
        if not grouped:
            return number(cell)
        is_decimal = EITHER.fullmatch(cell) and self._decimal_marks != {OTHER[grouped[1]]}
        return number(cell if is_decimal else cell.replace(grouped[1], ""))
