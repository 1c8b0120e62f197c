"""What anyone with a tournament's link may see: never its seed, nor a table's tokens."""

from datetime import date, datetime

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import User
from missions.catalogue import tracker_for
from missions.models import Round, Table, Tournament
from missions.rules.board import Field, Side, Value
from missions.rules.draw import has_dawned
from missions.rules.mission import Mission
from missions.selectors.catalogue import find_missions, missions_for
from missions.selectors.tables import side_names, verdict_of
from missions.wording import mission_name
from web.words import word


class UmpireChoice(Struct, frozen=True):
    name: str
    value: Value
    label: str
    text: str


class Scenario(Struct, frozen=True):
    """`available` is false once its author has deleted it."""

    slug: str
    name: str
    available: bool
    options: list[UmpireChoice]


class RoundHeading(Struct, frozen=True):
    """`scenario` is null until the draw."""

    number: int
    scenario: Scenario | None
    path: str


class DrawRecord(Struct, frozen=True):
    day: date
    time_zone: str
    shortlist: list[Scenario]
    due: bool
    made_at: datetime | None
    made_by: str | None


class TournamentSheet(Struct, frozen=True):
    """`fixed` is true once the announcement can no longer change."""

    key: str
    name: str
    game: str
    details: str
    umpire: str | None
    announced_at: datetime
    fixed: bool
    draw: DrawRecord | None
    rounds: list[RoundHeading]


class TableResult(Struct, frozen=True):
    """A finished game with no `winner` is a draw. `ruled` if the umpire settled it."""

    names: dict[Side, str]
    finished: bool
    winner: Side | None
    marginal: bool
    why: str
    id: int = 0
    ruled: bool = False

    @property
    def winner_name(self) -> str:
        return self.names[self.winner] if self.winner else ""


class RoundSheet(RoundHeading, frozen=True):
    tables: list[TableResult]


def find_tournament(key: str) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("umpire"), key=key)


def find_round(key: str, number: int) -> Round:
    return get_object_or_404(find_tournament(key).rounds, number=number)


def find_round_table(one: Round, table: int) -> Table:
    return get_object_or_404(one.tables, pk=table)


def tournaments_of(account: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(umpire=account).order_by("-pk")


def scenarios_for(account: User, game: str) -> dict[str, Mission]:
    """By slug. An aid that nobody wins is no scenario."""
    return {
        mission.slug: mission
        for mission in missions_for(account)
        if mission.game == game and tracker_for(mission).two_sided
    }


def is_fixed(tournament: Tournament) -> bool:
    return bool(tournament.drawn_at)


def left_to_players(one: Round) -> tuple[Field, ...]:
    mission = find_missions([one.mission]).get(one.mission)
    settled = one.tournament.options.get(one.mission, {})
    fields = tracker_for(mission).options if mission else ()
    return tuple(field for field in fields if field.name not in settled)


def tournament_sheet(tournament: Tournament) -> TournamentSheet:
    missions = find_missions(list(tournament.options))
    scenarios = {
        slug: _scenario(tournament, slug, missions.get(slug)) for slug in tournament.options
    }
    record = None
    if tournament.draw_day:
        record = DrawRecord(
            day=tournament.draw_day,
            time_zone=tournament.time_zone,
            shortlist=[scenarios[slug] for slug in tournament.shortlist],
            due=not tournament.drawn_at
            and has_dawned(tournament.draw_day, tournament.time_zone, timezone.now()),
            made_at=tournament.drawn_at,
            made_by=tournament.drawn_by or None,
        )
    return TournamentSheet(
        key=tournament.key,
        name=tournament.name,
        game=tournament.game,
        details=tournament.details,
        umpire=tournament.umpire.username if tournament.umpire else None,
        announced_at=tournament.announced_at,
        fixed=is_fixed(tournament),
        draw=record,
        rounds=[
            RoundHeading(one.number, scenarios.get(one.mission), one.get_absolute_url())
            for one in tournament.rounds.all()
        ],
    )


def round_sheet(one: Round) -> RoundSheet:
    slug = one.mission
    return RoundSheet(
        number=one.number,
        scenario=_scenario(one.tournament, slug, find_missions([slug]).get(slug)) if slug else None,
        path=one.get_absolute_url(),
        tables=[result_of(table) for table in one.tables.order_by("pk")],
    )


def _scenario(tournament: Tournament, slug: str, mission: Mission | None) -> Scenario:
    if mission is None:
        return Scenario(slug, _("A deleted mission"), False, [])
    settled = tournament.options[slug]
    choices = [
        _choice(field, settled[field.name])
        for field in tracker_for(mission).options
        if field.name in settled
    ]
    return Scenario(slug, mission_name(mission), True, choices)


def _choice(field: Field, value: Value) -> UmpireChoice:
    text = str(value)
    if field.kind == "tick":
        text = _("Yes") if value else _("No")
    elif label := dict(field.choices).get(text):
        text = word(label)
    return UmpireChoice(field.name, value, word(field.label), text)


def result_of(table: Table) -> TableResult:
    names, verdict = side_names(table), verdict_of(table)
    if verdict is None:
        return TableResult(names, False, None, False, "", table.pk)
    why, ruled = word(verdict.why, names), bool(table.ruling)
    return TableResult(names, True, verdict.winner, verdict.marginal, why, table.pk, ruled)
