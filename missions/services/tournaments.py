"""Announcing a tournament, making its draw and opening its tables."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Literal

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import User
from missions.catalogue import tracker_for
from missions.models import Round, Table, Tournament
from missions.rules import draw
from missions.rules.board import Value, Verdict
from missions.rules.mission import Game
from missions.rules.tracker import BadEntry, Illegal
from missions.selectors.catalogue import find_missions
from missions.selectors.tournaments import find_round_table, is_fixed, scenarios_for
from missions.services import room
from missions.services.tables import NotYours, note, open_table, rule_on
from rulekit.dice import Dice
from rulekit.text import Name, Story
from rulekit.time_zones import time_zones
from rulekit.words import say

# Anyone with the link can open a table, so a round's list needs a bound.
MOST_TABLES = 300
MOST_TOURNAMENTS = 200
FIXED = say("The announcement cannot change once the draw is made.")
Ruling = Literal["a", "b", "draw"]
RULINGS = {
    "a": Verdict("a", say("The umpire gives the game to %(side)s.", side="a")),
    "b": Verdict("b", say("The umpire gives the game to %(side)s.", side="b")),
    "draw": Verdict(None, say("The umpire declares a draw.")),
}


class TablesInTheWay(Illegal):
    """An amendment would change the scenario under tables that are open."""


class DrawPlan(Struct, frozen=True, forbid_unknown_fields=True):
    """An empty `shortlist` stands for every scenario of the game."""

    rounds: Annotated[int, Meta(ge=1, le=draw.MOST_ROUNDS)]
    day: date
    time_zone: str
    shortlist: tuple[str, ...] = ()


class Announcement(Struct, frozen=True, forbid_unknown_fields=True):
    """Gives either `scenarios`, one for each round, or a `draw`. `options` go by scenario.

    An amendment keeps the tables of each round that it leaves alone. It changes another round
    that has tables only with `remove_tables`.
    """

    name: Name
    game: Game
    details: Story = ""
    scenarios: Annotated[tuple[str, ...], Meta(max_length=draw.MOST_ROUNDS)] = ()
    draw: DrawPlan | None = None
    options: dict[str, dict[str, Value]] = {}
    remove_tables: bool = False


def announce(umpire: User, announcement: Announcement) -> Tournament:
    if umpire.tournaments.count() >= MOST_TOURNAMENTS:
        rule = say("You have %(most)s tournaments. Delete one first.", most=MOST_TOURNAMENTS)
        raise Illegal("too_many_tournaments", rule)
    tournament = Tournament(umpire=umpire)
    with transaction.atomic():
        _write(tournament, umpire, announcement)
    return tournament


def amend(tournament: Tournament, account: User, announcement: Announcement) -> Tournament:
    require_umpire(tournament, account)
    with _locked(tournament) as tournament:
        if is_fixed(tournament):
            raise Illegal("announcement_fixed", FIXED)
        _write(tournament, account, announcement)
    return tournament


def make_draw(tournament: Tournament, account: User) -> Tournament:
    """Asking again changes nothing, so a resent or raced request gets the first draw."""
    require_umpire(tournament, account)
    with _locked(tournament) as tournament:
        if tournament.draw_day is None:
            raise Illegal(
                "no_draw", say("This tournament announced its scenarios: it has no draw.")
            )
        if tournament.drawn_at is None:
            rounds, now = list(tournament.rounds.all()), timezone.now()
            drawn = draw.draw(
                tournament.shortlist,
                len(rounds),
                tournament.draw_day,
                tournament.time_zone,
                now,
                Dice(tournament.seed),
            )
            for one, slug in zip(rounds, drawn, strict=True):
                one.mission = slug
            Round.objects.bulk_update(rounds, ["mission"])
            tournament.drawn_at, tournament.drawn_by = now, account.username
            tournament.save()
    return tournament


def delete_tournament(tournament: Tournament, account: User) -> None:
    """Its tables stay open for their players."""
    require_umpire(tournament, account)
    with _locked(tournament) as tournament:
        tournament.delete()


def open_round_table(
    tournament: Tournament, number: int, names: tuple[str, str], options: Mapping[str, Value]
) -> Table:
    """`options` answers what the umpire left to the players."""
    with _locked(tournament) as tournament:
        one = get_object_or_404(tournament.rounds, number=number)
        if not one.mission:
            raise Illegal("not_drawn", say("This round’s scenario has not been drawn yet."))
        mission = find_missions([one.mission]).get(one.mission)
        if mission is None:
            raise Illegal("mission_gone", say("This round’s scenario has been deleted."))
        if one.tables.count() >= MOST_TABLES:
            rule = say("A round has at most %(most)s tables.", most=MOST_TABLES)
            raise Illegal("round_full", rule)
        room.require_room_to_open(in_tournament=True)
        settled = tournament.options.get(one.mission, {})
        if taken := sorted(set(options) & set(settled)):
            raise Illegal("umpires_option", say("The umpire has set “%(name)s”.", name=taken[0]))
        table = open_table(mission, options={**options, **settled}, names=names)
        one.tables.add(table)
    return table


def settle_table(one: Round, account: User, table: int, ruling: Ruling | None) -> None:
    """None withdraws the ruling, and the table is again as its players left it."""
    require_umpire(one.tournament, account)
    with _locked(one.tournament):
        rule_on(find_round_table(one, table), RULINGS[ruling] if ruling else None)


def remove_table(one: Round, account: User, table: int) -> None:
    """It stays open for its players, outside the tournament."""
    require_umpire(one.tournament, account)
    with _locked(one.tournament):
        _remove(one, find_round_table(one, table))


def _remove(one: Round, table: Table) -> None:
    one.tables.remove(table)
    # Nobody could withdraw a ruling afterwards.
    rule_on(table, None)
    note(table, say("The umpire takes this table out of round %(number)s.", number=one.number))


def require_umpire(tournament: Tournament, account: User) -> None:
    if tournament.umpire_id != account.pk:
        raise NotYours("umpire_only", say("Only the tournament’s umpire can do this."))


@contextmanager
def _locked(tournament: Tournament) -> Iterator[Tournament]:
    with transaction.atomic():
        yield get_object_or_404(Tournament.objects.select_for_update(), pk=tournament.pk)


def _write(tournament: Tournament, umpire: User, announcement: Announcement) -> None:
    plan, now = announcement.draw, timezone.now()
    if bool(plan) == bool(announcement.scenarios):
        rule = say("Announce either the scenario of each round, or a draw.")
        raise BadEntry("scenarios_or_draw", rule)
    offered = scenarios_for(umpire, announcement.game)
    listed = list(dict.fromkeys((plan.shortlist or offered) if plan else announcement.scenarios))
    if unknown := [slug for slug in (*listed, *announcement.options) if slug not in offered]:
        rule = say("“%(name)s” is not a scenario of this game.", name=unknown[0])
        raise BadEntry("unknown_mission", rule)
    if plan:
        if plan.time_zone not in time_zones():
            rule = say("“%(name)s” is not a time zone.", name=plan.time_zone)
            raise BadEntry("unknown_time_zone", rule)
        draw.check_day(plan.day, plan.time_zone, now)
        draw.check_shortlist(listed, plan.rounds)
        tournament.time_zone = plan.time_zone
    tournament.name = announcement.name.strip()
    tournament.details = announcement.details
    tournament.game = announcement.game
    tournament.shortlist = listed if plan else []
    tournament.draw_day = plan.day if plan else None
    tournament.announced_at = now
    earlier_options = tournament.options
    tournament.options = {
        slug: draw.settle_options(
            tracker_for(offered[slug]).options, announcement.options.get(slug, {})
        )
        for slug in listed
    }
    tournament.save()
    wanted = dict(enumerate([""] * plan.rounds if plan else announcement.scenarios, 1))
    for one in tournament.rounds.all():
        slug = one.mission
        if wanted.get(one.number) == slug and earlier_options.get(slug) == tournament.options.get(
            slug
        ):
            del wanted[one.number]
        else:
            _drop_round(one, announcement.remove_tables)
    Round.objects.bulk_create(
        Round(tournament=tournament, number=number, mission=slug) for number, slug in wanted.items()
    )


def _drop_round(one: Round, with_tables: bool) -> None:
    tables = list(one.tables.order_by("pk"))
    if tables and not with_tables:
        rule = say(
            "This changes round %(number)s, where a table has been opened. "
            "Its tables and their results must leave the round first.",
            number=one.number,
        )
        raise TablesInTheWay("announcement_fixed", rule)
    for table in tables:
        _remove(one, table)
    one.delete()
