"""A list saved from an older page is merged with what has been saved since, row by row."""

from dataclasses import dataclass, field, replace
from itertools import count

from rosters.drafts import check_lines
from rosters.readers.sheets import Line, lines_of
from rosters.rules.roster import Roster

Rows = dict[int, Line]


@dataclass
class Saved:
    """The list as a page last knew it to be stored, under that page's keys for its rows."""

    faction: str
    rows: Rows = field(default_factory=dict)


def merged(typed: Rows, seen: Saved, stored: Roster) -> tuple[Rows, Rows]:
    """The rows to show, and the stored form of each that has one.

    A row that was changed on both sides is kept twice, for its player to choose.
    """
    draft = check_lines(list(seen.rows.values()))
    if (tuple(draft.models), draft.commander) == (stored.models, stored.commander):
        return typed, seen.rows
    before = {key: _meaning(line) for key, line in seen.rows.items()}
    mine = {key: _meaning(line) for key, line in typed.items()}
    changed = {key: line for key, line in mine.items() if key not in before or line != before[key]}
    rows: Rows = {}
    last_saved: Rows = {}
    keys = count(max([*typed, *before], default=0) + 1)
    for line in lines_of(stored.models, stored.commander):
        key = _take(before, line, but=rows)
        key = _take(changed, line, but=rows) if key is None else key
        if key is None:
            rows[key := next(keys)] = line
        elif key in typed:
            rows[key] = typed[key]
        last_saved[key] = line
    rows |= {key: typed[key] for key in changed if key not in rows}
    # Only one can be the Commander, and a choice made on this page is the later one.
    if any(typed[key].commander for key in changed):
        rows = {
            k: line if k in typed else replace(line, commander=False) for k, line in rows.items()
        }
    return rows, last_saved


def savable(rows: Rows, last_saved: Rows) -> Rows:
    """A mistyped row counts as it was last saved, so that a slip does not delete it."""
    problems = check_lines(list(rows.values())).problems
    return {
        key: replace(last_saved[key], commander=line.commander) if bad else line
        for (key, line), bad in zip(rows.items(), problems, strict=True)
        if not line.is_blank and (key in last_saved or not bad)
    }


def _meaning(line: Line) -> Line | None:
    """The same however it was spelt. None for a blank or mistyped row."""
    draft = check_lines([line])
    return next(iter(lines_of(draft.models, draft.commander)), None)


def _take(rows: dict[int, Line | None], line: Line, but: Rows) -> int | None:
    key = next((key for key, other in rows.items() if other == line and key not in but), None)
    if key is not None:
        del rows[key]
    return key
