"""Every route at 12 players by 16 turns, then with ten times the players, and the turns.

Only some: `python -m tests.benchmarks.growth PATTERN`, which is searched for in “GET api:journal”.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks._wars import copy_war, shell, slug_of
from tests.processes import Installation

SIZES = ("12x16", "120x16", "12x160")
# Ten times the input, with room for sorting and for noise.
MOST_TIMES = 15
SHOWN_FROM_TIMES = 3
# Seconds, queries and bytes. Less counts as this much, or a ratio would be mostly noise.
FLOORS = (0.005, 5, 1000)


def costs(size, pattern):
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), SALIENT_RATE_LIMITS="off") as site,
    ):
        copy_war(size, site)
        call = f"print_costs({slug_of(size)!r}, {pattern!r})"
        return json.loads(shell(site, f"from tests.benchmarks._every_route import *; {call}"))


def times(cost, base):
    """1 for answers of different kinds, such as a form that one campaign takes and one returns."""
    if cost[-1] != base[-1]:
        return 1
    return max(cost[at] / max(base[at], floor) for at, floor in enumerate(FLOORS))


def cell(cost, base):
    seconds, queries, size, status = cost
    text = f"{1000 * seconds:,.0f} ms, {queries} queries, {size / 1000:,.0f} kB"
    text += f" ({status})" if status >= 400 else ""
    return f"**{text}**" if times(cost, base) > MOST_TIMES else text


def run(pattern=""):
    measured = [costs(size, pattern) for size in SIZES]
    rows = {name: [each[name] for each in measured] for name in measured[0]}
    growth = {name: max(times(cost, row[0]) for cost in row) for name, row in rows.items()}
    refused = sum(row[0][-1] >= 400 for row in rows.values())
    print(f"{len(rows)} requests, of which {refused} are refused in this position.")
    print(f"These grow at least {SHOWN_FROM_TIMES} times; in bold, over {MOST_TIMES}.\n")
    print(f"| Request | {' | '.join(SIZES)} |\n" + "| --- " * 4 + "|")
    for name in sorted(rows, key=growth.get, reverse=True):
        if growth[name] >= SHOWN_FROM_TIMES:
            print(f"| {name} | {' | '.join(cell(cost, rows[name][0]) for cost in rows[name])} |")
    failed = [name for name, row in rows.items() if any(cost[-1] >= 500 for cost in row)]
    assert not failed, failed


if __name__ == "__main__":
    run(*sys.argv[1:])
