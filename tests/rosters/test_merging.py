import pytest

from rosters.merging import Saved, merged, savable
from rosters.readers.sheets import Line
from rosters.rules.models import Model
from rosters.rules.roster import Roster


def rows(text):
    """`0A1` is row 0, a model named A of 1 point."""
    return {int(row[0]): Line({"name": row[1], "points": row[2:]}) for row in text.split()}


@pytest.mark.parametrize(
    ("typed", "stored", "expected"),
    [
        ("0A5 1B2", "A1 B2", "A5 B2"),
        ("0A5 1B2", "A1 B7 C3", "A5 B7 C3"),
        ("0A1 1B2 2D4", "B2", "B2 D4"),
        ("1B2", "A1 B2 C3", "B2 C3"),
        # Changed on one side and removed on the other, or changed on both.
        ("0A5 1B2", "B2", "B2 A5"),
        ("1B2", "A6 B2", "A6 B2"),
        ("0A5 1B2", "A6 B2", "A6 B2 A5"),
        # The same save again, its answer having been lost.
        ("0A5 1B2 2D4", "A5 B2 D4", "A5 B2 D4"),
        ("0Ax 1B2 2Dx", "A1 B2 C3", "A1 B2 C3"),
    ],
)
def test_no_row_is_lost(typed, stored, expected):
    roster = Roster(models=tuple(Model(row[0], int(row[1:])) for row in stored.split()))
    saved = savable(*merged(rows(typed), Saved("other", rows("0A1 1B2")), roster))
    assert [line.cells["name"] + line.cells["points"] for line in saved.values()] == (
        expected.split()
    )
