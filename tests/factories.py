"""Campaigns for tests, made through the real services."""

import json
from itertools import count
from pathlib import Path

import msgspec

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules.moves import Move
from campaigns.selectors.situation import read
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign

CASES = Path(__file__).parent / "cases"
PASSWORD = "a long enough password"
# The source's position after deployment, on the example map.
POSITION = {
    "A": ["3", "4", "5", "7", "10"],
    "B": ["8", "13", "16", "18", "23"],
    "C": ["9", "12", "15", "17", "20"],
}

_numbers = count(1)


def case(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def account(username=None, **fields):
    return User.objects.create_user(username or f"user{next(_numbers)}", "", PASSWORD, **fields)


class Club:
    """A campaign with an organiser and an account for each player. A, B and C are 1, 2 and 3."""

    def __init__(self, position=POSITION, options=None, start=True, **spec):
        self.organiser = account(is_organiser=True)
        self.accounts = {name: account() for name in position}
        players = [
            {"name": name, "account": self.accounts[name].username, "sectors": sectors}
            for name, sectors in position.items()
        ]
        spec = {
            "name": "Autumn war",
            "map": case("example-map"),
            "players": players,
            "options": {"draw_order": "listed", **(options or {})},
            **spec,
        }
        created = create_campaign(self.organiser, msgspec.convert(spec, NewCampaign))
        self.pk, self.slug = created.pk, created.slug
        if start:
            self.organise("start")

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    @property
    def situation(self):
        return read(self.campaign)

    def organise(self, kind, **fields):
        return self.move_as(self.organiser, kind, **fields)

    def play(self, name, kind, **fields):
        return self.move_as(self.accounts[name], kind, **fields)

    def move_as(self, who, kind, **fields):
        return make_move(self.campaign, who, msgspec.convert({"type": kind, **fields}, Move))

    def challenge(self):
        """A attacks B's 13 from 10, as in the source's first example. It is battle 1."""
        return self.play("A", "challenge", opponent=2, to="13", **{"from": "10"})
