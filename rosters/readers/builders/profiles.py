"""An army builder's file as a campaign list, where each model is counted apart."""

from collections.abc import Iterator
from decimal import Decimal

from rosters.readers.builders.costs import DIFFERENCE, Prices, costed_list
from rosters.readers.builders.document import Part
from rosters.readers.lines import Line, Sheet, shared_out, total_differs
from rosters.rules.models import MAX_MODELS
from rulekit.words import say


def builder_sheet(roster: Part) -> Sheet:
    army, prices = costed_list(roster), Prices(roster)
    lines = [line for unit in prices.units() for line in _lines(unit, prices)]
    # After the units come the forces' own prices, then any difference, which is no model.
    for extra in army.units[len(prices.units()) :]:
        if extra.name != DIFFERENCE:
            lines.append(Line({"name": extra.name, "points": str(extra.points)}))
    listed = sum((Decimal(str(u.points)) for u in army.units if u.name != DIFFERENCE), Decimal())
    notes = [*prices.warnings, *total_differs(Decimal(str(army.points)), listed)]
    return Sheet(lines, [*notes, say("An army builder gives names and points. Add the rest here.")])


def _lines(unit: Part, prices: Prices) -> Iterator[Line]:
    """A unit that is priced as a whole stays one row."""
    models = list(_models(unit))
    if (
        not models
        or sum(map(prices.points, models)) != prices.points(unit)
        or (unit.kind != "model" and not all(map(prices.points, models)))
    ):
        models = [unit]
    for model in models:
        count = model.number if model.kind == "model" and model.number <= MAX_MODELS else 1
        costs = {"points": prices.points(model)}
        if swc := prices.swc(model):
            costs["swc" if swc > 0 else "swc_bonus"] = abs(swc)
        yield from shared_out(Line({"name": model.name or "?"}), count, costs)


def _models(part: Part) -> Iterator[Part]:
    if part.kind == "model":
        yield part
    else:
        for selection in part.selections:
            yield from _models(selection)
