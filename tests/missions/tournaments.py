"""Tournaments for tests."""

from django.utils import timezone

from missions.services import tournaments
from missions.services.tournaments import Announcement, DrawPlan

LISTED = {"name": "Spring open", "game": "art-de-la-guerre", "scenarios": ["dawn-attack"]}


def due_today(umpire, rounds=2):
    plan = DrawPlan(rounds, timezone.now().date(), "UTC")
    return tournaments.announce(umpire, Announcement("Spring open", "art-de-la-guerre", draw=plan))


def tournament_arguments(umpire, route):
    """For the tables of routes. Opening a table needs a round that has its scenario."""
    tournament = due_today(umpire)
    if "round" in route:
        tournaments.make_draw(tournament, umpire)
    if route in ("round_table", "round-table"):
        table = tournaments.open_round_table(tournament, 1, ("Ann", "Bob"), {})
        return {"key": tournament.key, "table": table.pk}
    return {"key": tournament.key}
