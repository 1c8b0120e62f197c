"""A tap is made on a screen that may be behind. What has happened since decides what it means."""

from typing import NamedTuple

from missions.models import TableEntry
from missions.rules.tracker import Action, Illegal
from missions.selectors.tables import state_at, state_of

# More than a table has phones. It bounds what repeats can add to an entry.
MOST_DEVICES = 4


class Press(NamedTuple):
    """One deliberate press on one device. With none, a second tap looks like a resent first."""

    device: str
    key: str


def is_repeat(entry: TableEntry, action: Action, version: int, press: Press | None) -> bool:
    """Whether the log already has this event. Each entry stands for one press of each device."""
    unseen = entry.table.entries.filter(number__gt=version, action=entry.action, side=entry.side)
    earlier = list(unseen.defer("before", "after").order_by("number"))
    if press is None:
        # A late copy of one's own tap must not bring back what was undone.
        counted = (one for one in earlier if not one.undone or one.player == entry.player)
        return any(one.values == entry.values for one in counted)
    if any(one.presses.get(press.device) == press.key for one in earlier):
        return True
    standing = [one for one in earlier if not one.undone]
    if action.about:
        # A turn ends once, however often its button is pressed, unless more was played in between.
        if not standing or standing[-1].values != entry.values:
            return False
        since = entry.table.entries.filter(number__gt=standing[-1].number, undone=False)
        return not (
            press.device in standing[-1].presses
            and any(press.device in one for one in since.values_list("presses", flat=True))
        )
    for one in standing:
        if one.values == entry.values and press.device not in one.presses:
            if len(one.presses) < MOST_DEVICES:
                one.presses[press.device] = press.key
                one.save(update_fields=["presses"])
            return True
    return False


def require_seen(entry: TableEntry, action: Action, version: int, press: Press | None) -> None:
    table, side = entry.table, entry.side or None
    if action.about is None or version >= table.version:
        return
    # Players know what they have entered themselves, unless it rolled or drew something.
    for one in table.entries.filter(number__gt=version).defer("before", "after").order_by("number"):
        if press is None or press.device not in one.presses or one.disclosed or one.undone:
            break
        version = one.number
    if action.about(state_at(table, version), side) != action.about(state_of(table), side):
        raise Illegal("moved_on", action.moved_on)
