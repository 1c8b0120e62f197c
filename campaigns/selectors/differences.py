"""How two states of a campaign differ, in words. Only public facts are compared."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.rules import claims
from campaigns.rules.standings import Standing, standings
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_status
from campaigns.wording.names import Names
from campaigns.wording.options import word_option_change
from campaigns.wording.refusals import PHASE_NAMES
from rosters.wording import STATUS_NAMES


def _changed(what: str, before: object, after: object) -> Iterator[str]:
    if before != after:
        yield _("%(what)s: %(before)s → %(after)s") % {
            "what": what,
            "before": before,
            "after": after,
        }


def sectors(before: Situation, after: Situation) -> Iterator[tuple[str, str]]:
    """Each line with the sector that it is about."""
    was, now = before.map.board, after.map.board
    for sector in dict.fromkeys([*now.sectors, *was.sectors]):
        name = (after if sector in now.values else before).names.sector(sector)
        what = name if name != sector else _("Sector %(name)s") % {"name": name}
        lines = [*_changed(what, _holding(before, sector), _holding(after, sector))]
        if sector in was.values and sector in now.values:
            for other in now.ordered(
                (set(was.neighbours(sector)) ^ set(now.neighbours(sector)))
                & was.values.keys()
                & now.values.keys()
            ):
                template = (
                    _("%(what)s gains a border with %(other)s.")
                    if other in now.neighbours(sector)
                    else _("%(what)s loses its border with %(other)s.")
                )
                lines.append(template % {"what": what, "other": after.names.sector(other)})
        yield from ((sector, line) for line in lines)


def _holding(situation: Situation, sector: str) -> str:
    state, names = situation.state, situation.names
    if sector not in situation.map.board.values:
        return _("hidden")
    holder = names.player(state.owners[sector]) if sector in state.owners else _("free")
    if sector in state.reserved:
        holder = _("reserved by %(player)s") % {"player": names.player(state.reserved[sector])}
    site = state.sites.get(sector)
    return f"{holder} ({names.site(site)})" if site else holder


def scores(before: Situation, after: Situation) -> Iterator[str]:
    was = {row.player: row for row in standings(before.game)}
    for row in standings(after.game):
        old, new = _figures(was[row.player], before), _figures(row, after)
        parts = [part for what in new for part in _changed(what, old[what], new[what])]
        if parts:
            yield " · ".join([after.names.player(row.player), *parts])


def _figures(row: Standing, situation: Situation) -> dict[str, object]:
    seat = situation.state.seats[row.player]
    return {
        _("Points"): row.points,
        _("Place"): row.rank,
        _("Played"): row.played,
        _("Won"): row.won,
        _("Victory points"): row.victory_points,
        _("Claims"): claims.unspent(situation.game)[row.player],
        _("On alert"): _yes_or_no(seat.alert),
        _("Dormant"): _yes_or_no(seat.dormant),
    }


def _yes_or_no(fact: object) -> str:
    return _("Yes") if fact else _("No")


def battle_title(battle: Battle, names: Names) -> str:
    return _("Battle %(number)s, %(attacker)s against %(defender)s") % {
        "number": battle.id,
        **names.versus(battle.parties),
    }


def battles(before: Situation, after: Situation) -> Iterator[str]:
    names = after.names

    def status(battle: Battle | None) -> str:
        return word_status(battle, names) if battle and not battle.superseded else _("Struck out")

    for number, battle in sorted(after.state.battles.items()):
        was = before.state.battles.get(number)
        yield from _changed(battle_title(battle, names), status(was), status(battle))


def phase(before: Situation, after: Situation) -> Iterator[str]:
    was, now = before.state.progress, after.state.progress
    yield from _changed(_("Turn"), was.turn, now.turn)
    yield from _changed(_("Phase"), PHASE_NAMES[was.phase], PHASE_NAMES[now.phase])
    movers = (after.names.player(p.to_move) if p.to_move else _("nobody") for p in (was, now))
    yield from _changed(_("To move"), *movers)
    yield from _changed(
        _("Paused"), *(_yes_or_no(side.state.clock.paused_at) for side in (before, after))
    )


def casualties(before: Situation, after: Situation) -> Iterator[str]:
    """A list that is not frozen is a secret draft, so nothing of it is read."""
    for key, roster in sorted(after.state.rosters.items()):
        old, player = before.state.rosters.get(key), after.names.player(key[0])
        was_frozen = old is not None and old.frozen
        frozen = _("The list of %(player)s is frozen") % {"player": player}
        yield from _changed(frozen, _yes_or_no(was_frozen), _yes_or_no(roster.frozen))
        if old and was_frozen and roster.frozen:
            was, now = old.statuses(), roster.statuses()
            for number in sorted(was.keys() & now.keys()):
                what = f"{player} · {roster.model(number).name}"
                yield from _changed(what, STATUS_NAMES[was[number]], STATUS_NAMES[now[number]])


def options(before: Situation, after: Situation) -> Iterator[str]:
    was, now = before.setup.options, after.setup.options
    for name in was.__struct_fields__:
        if getattr(was, name) != getattr(now, name):
            yield word_option_change(name, was, now)
