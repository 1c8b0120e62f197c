"""How two states of a campaign differ, in words. Only public facts are compared."""

from collections.abc import Iterator
from datetime import datetime

from django.utils.translation import gettext as _

from campaigns.rules import attrition, claims, counters
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.seasons import carried_by
from campaigns.rules.standings import Standing, standings
from campaigns.rules.state import Battle
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_status
from campaigns.wording.counters import word_terms
from campaigns.wording.names import Names, listed
from campaigns.wording.options import word_option_change
from campaigns.wording.refusals import PHASE_NAMES
from rosters.rules.sums import total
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
        parts += _counters(row.player, before, after)
        if parts:
            yield " · ".join([after.names.player(row.player), *parts])


def _counters(player: int, before: Situation, after: Situation) -> Iterator[str]:
    was, now = counters.held(before.game, player), counters.held(after.game, player)
    known = before.setup.options.counters | after.setup.options.counters
    for key in was | now:
        yield from _changed(known[key].name, was.get(key, "–"), now.get(key, "–"))


def _figures(row: Standing, situation: Situation) -> dict[str, object]:
    seat, carried = situation.state.seats[row.player], carried_by(situation.game, row.player)
    return {
        _("Points"): row.points,
        _("Place"): row.rank,
        _("Played"): row.played,
        _("Won"): row.won,
        _("Victory points"): row.victory_points,
        _("Claims"): claims.unspent(situation.game)[row.player],
        _("On alert"): _yes_or_no(seat.alert),
        _("Dormant"): _yes_or_no(seat.dormant),
        _("Turns away"): listed(map(str, seat.away)) or "–",
        _("Artefacts"): listed(artefact.name for artefact in carried) or "–",
        _("Titles"): listed(seat.titles) or "–",
        _("Action points"): _action_points(situation.game, row.player),
    }


def _action_points(game: Game, player: int) -> str:
    """What is left, of what was earned. A plan's cost is not counted until it is revealed."""
    battle = game.engagements().get(player)
    if battle is None or battle.preparations is None:
        return "–"
    camp = attrition.phase_of(game, battle).camp(player)
    return f"{camp.points_left}/{total(camp.earned)}" if camp.roster.frozen else "–"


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
        earlier = status(was) if was else "–"
        yield from _changed(battle_title(battle, names), earlier, status(battle))


def phase(before: Situation, after: Situation, is_cut_short: bool = False) -> Iterator[str]:
    was, now = before.state.progress, after.state.progress
    yield from _changed(_("Season"), before.game.season, after.game.season)
    yield from _changed(_("Turn"), was.turn, now.turn)
    yield from _changed(_("Phase"), PHASE_NAMES[was.phase], PHASE_NAMES[now.phase])
    if not is_cut_short:
        movers = (after.names.player(p.to_move) if p.to_move else _("nobody") for p in (was, now))
        yield from _changed(_("To move"), *movers)
    yield from _changed(
        _("Paused"), *(_yes_or_no(side.state.clock.paused_at) for side in (before, after))
    )


def dates(before: Situation, after: Situation) -> Iterator[str]:
    """The open phase's deadline, then each closing that is still to come afterwards."""

    def worded(moment: datetime | None) -> str:
        return after.names.moment(moment) if moment else _("no date")

    was, now = _closings(before), _closings(after)
    deadlines = before.state.clock.deadline, after.state.clock.deadline
    yield from _changed(_("Deadline"), *map(worded, deadlines))
    progress = after.state.progress
    for turn, closing in sorted(
        was.keys() | now.keys(), key=lambda k: (k[0], k[1] == Phase.COMBAT)
    ):
        is_ahead = turn > progress.turn or (turn, closing) in now
        if is_ahead and (turn, closing) != (progress.turn, progress.phase):
            what = _("Turn %(turn)s, end of conquest")
            if closing == Phase.COMBAT:
                what = _("End of turn %(turn)s")
            moments = was.get((turn, closing)), now.get((turn, closing))
            # Finishing or pausing takes every date away, which one line has said.
            if now or not (progress.phase == Phase.FINISHED or after.state.clock.paused_at):
                yield from _changed(what % {"turn": turn}, *map(worded, moments))


def _closings(situation: Situation) -> dict[tuple[int, Phase], datetime]:
    progress, deadline = situation.state.progress, situation.state.clock.deadline
    found = {(progress.turn, progress.phase): deadline} if deadline else {}
    for turn in dates_ahead(situation):
        if situation.setup.options.has_conquest:
            found[turn.turn, Phase.CONQUEST] = turn.conquest
        found[turn.turn, Phase.COMBAT] = turn.combat
    return found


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
    for key, counter in now.counters_in_order:
        if counter != was.counters.get(key):
            yield f"{counter.name} · {word_terms(counter)}"
