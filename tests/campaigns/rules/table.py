"""A game played on the rules alone, with no database and a clock that the test moves."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import msgspec
import pytest

from campaigns.rules import engine
from campaigns.rules.calendar import Calendar, Durations
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import Move
from campaigns.rules.options import Options
from campaigns.rules.state import Seat, State
from campaigns.rules.storyline import Season
from mapgraph.board import Board
from mapgraph.native import Map, Sector
from mapgraph.sites import site_key
from rulekit.dice import Dice
from rulekit.refusal import Refusal
from tests.factories import POSITION, case

A, B, C, D = 1, 2, 3, 4
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
EXAMPLE = Board(msgspec.convert(case("example-map"), Map))
REALMS = list(POSITION.values())
# D borders only C.
FOUR = [*REALMS, ["19", "22"]]
# A and B share no border.
APART = [["2", "4", "7", "9"], ["16", "18", "21", "23"], ["19"]]


def wall(text):
    return datetime.fromisoformat(text)


def paris(text):
    return wall(text).replace(tzinfo=ZoneInfo("Europe/Paris")).astimezone(UTC)


MONDAY = paris("2027-01-04T10:00")
TIMED = Durations(6 * HOUR, 24 * HOUR)
# Conquest closes on Wednesdays, and combat on Sundays.
WEEKLY = Calendar("Europe/Paris", wall("2027-01-06T20:00"), wall("2027-01-10T22:00"))


def board_of(*paths):
    """`board_of("abc", "d")` is a chain of three sectors, and an island."""
    sectors = [Sector(name) for name in dict.fromkeys("".join(paths))]
    borders = [pair for path in paths for pair in pairwise(path)]
    return Board(Map(sectors=sectors, borders=borders))


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


def attack(opponent, target, source=None):
    return {"type": "challenge", "opponent": opponent, "to": target, "from": source}


def annex(sector):
    return {"type": "annex", "sector": sector}


class Table:
    def __init__(
        self,
        realms=REALMS,
        *,
        board=EXAMPLE,
        sites=None,
        teams=None,
        schedule=None,
        now=MONDAY,
        seed="seed",
        start=True,
        story=(),
        **options,
    ):
        options = Options(**{"draw_order": "listed", **options})
        self.setup, self.now, self.events = Setup(board, options, schedule, Dice(seed)), now, []
        self.setup = replace(self.setup, story=msgspec.convert(story, tuple[Season, ...]))
        realms = dict(enumerate(realms, start=1))
        self.state = State(
            seats={n: Seat(n, team=(teams or {}).get(n, "")) for n in realms},
            owners={sector: n for n, realm in realms.items() for sector in realm},
            sites={sector: site_key(site) for sector, site in (sites or {}).items()},
        )
        if start:
            self.organise("start")

    @property
    def game(self):
        return Game(self.setup, self.state, self.now)

    @property
    def progress(self):
        return self.state.progress

    @property
    def clock(self):
        return self.state.clock

    @property
    def stage(self):
        return self.progress.turn, self.progress.phase

    def realm(self, player):
        return self.game.realm(player)

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def apply(self, move, organisers=(None,)):
        return self._keep(engine.play(self.setup, self.state, move, self.now, organisers))

    def play(self, player, type, **fields):
        return self.apply(msgspec.convert({"type": type, "player": player, **fields}, Move))

    def organise(self, type, organisers=(None,), **fields):
        return self.apply(msgspec.convert({"type": type, **fields}, Move), organisers)

    def at(self, moment):
        self.now = moment
        return self._keep(engine.settle(self.setup, self.state, moment))

    @property
    def last_battle(self):
        return self.state.battles[self.progress.battles_declared]

    def fight(self, player, opponent, target, source=None, result="attacker", **said):
        """A challenge, reported by the attacker and confirmed."""
        self.play(player, **attack(opponent, target, source))
        self.play(player, "report", battle=self.last_battle.id, result=result, **said)
        self.play(opponent, "confirm", battle=self.last_battle.id)

    def record(self, *sides, winner=0, by=None, **said):
        """With no `by` it is an organiser's, and final. A side of one needs no list."""
        sides = [side if isinstance(side, list) else [side] for side in sides]
        self.play(by, "record_game", sides=sides, winner=winner, **said)
        return self.last_battle

    def end_turn(self):
        """Closes what is left of this turn by hand."""
        turn = self.progress.turn
        while self.stage in ((turn, "conquest"), (turn, "combat")):
            self.organise("close_phase")

    def _keep(self, outcome):
        self.state = outcome.state
        self.setup = replace(self.setup, options=outcome.options)
        self.events += outcome.events
        return outcome.events


def in_combat(**settings):
    """A has attacked B's 13 from 10, in battle 1, and conquest has closed."""
    table = Table(**settings)
    table.play(A, **attack(B, "13", "10"))
    table.play(C, "pass")
    return table
