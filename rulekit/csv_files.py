"""Writing CSV files that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable

CSV = "text/csv"
FORMULA = r"'*[=+\-@\t\r]"


def as_text(cell: str) -> str:
    """The apostrophe keeps somebody's text from being a formula."""
    return f"'{cell}" if re.match(FORMULA, cell.lstrip(" ")) else cell


def write_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """The byte-order mark is for Excel, which otherwise garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
