"""Counters in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from campaigns.rules import events
from campaigns.rules.events import Gain
from campaigns.rules.options import Counter
from campaigns.wording.names import Names


def word_change(event: events.CountersChanged, names: Names) -> tuple[str, dict[str, object]]:
    """The journal's sentence, and what it needs beside the event's own fields."""
    match event:
        case events.IncomePaid():
            template = _("Income of turn %(turn)s: %(gains)s.")
        case events.BattlePaid(amended=True):
            template = _("What battle %(battle)s earned is amended: %(gains)s.")
        case events.BattlePaid():
            template = _("Earned in battle %(battle)s: %(gains)s.")
        case _:
            template = _("%(gains)s. Reason: %(reason)s")
    return template, {"gains": _gains(event.gains, names)}


def _gains(gains: Iterable[Gain], names: Names) -> str:
    each = defaultdict(list)
    for gain in gains:
        counter = names.options.counters.get(gain.counter)
        each[gain.player].append(f"{counter.name if counter else gain.name} {signed(gain.by)}")
    return ", ".join(f"{names.player(player)} ({', '.join(own)})" for player, own in each.items())


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def word_cause(event: events.CountersChanged) -> str:
    """For a line of an army's history."""
    match event:
        case events.IncomePaid():
            return _("Income of turn %(turn)s") % {"turn": event.turn}
        case events.BattlePaid(amended=True):
            return _("Battle %(number)s, amended") % {"number": event.battle}
        case events.BattlePaid():
            return _("Battle %(turn)s") % {"turn": event.battle}
    return event.reason


def word_terms(counter: Counter) -> str:
    return " ".join(_terms(counter))


def _terms(counter: Counter) -> Iterator[str]:
    yield _("Each army starts with %(count)s.") % {"count": counter.start}
    for amount, template in (
        (counter.per_sector, _("Each sector gives %(count)s at the end of a turn.")),
        (counter.per_battle, _("Each battle played gives %(count)s.")),
        (counter.per_win, _("Each win gives %(count)s.")),
    ):
        if amount:
            yield template % {"count": amount}
