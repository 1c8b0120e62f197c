"""Clubs large enough for an evening."""

import msgspec

from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign
from mapgraph.generators.hexes import hex_map
from tests.factories import Club, account

ARMIES = [
    "Iron Legion", "Ash Wardens", "Crimson Host", "Dune Riders", "Ember Guard", "Frost Wolves",
    "Grey Company", "Hollow Kings", "Ivory Lancers", "Jade Serpents", "Knights of Vael",
    "Lantern Bearers", "Marsh Stalkers", "Night Heralds", "Order of the Thorn", "Pale Riders",
]  # fmt: skip
OPEN = {
    "play": "open",
    "recorded_games": True,
    "claims": {"major_win": 2, "win": 1, "draw": 1, "loss": 0},
}


class LargeClub(Club):
    """Each army has two sectors of a generated map, and the teams are dealt in turn."""

    def __init__(self, size, options=None, teams=()):
        self.organiser = account(is_organiser=True)
        self.accounts = {name: account() for name in ARMIES[:size]}
        chart = msgspec.to_builtins(hex_map(size, seed=1))
        ids = [sector["id"] for sector in chart["sectors"]]
        step = len(ids) // size
        players = [
            {"name": name, "account": user.username, "sectors": ids[n * step : n * step + 2]}
            | ({"team": teams[n % len(teams)]} if teams else {})
            for n, (name, user) in enumerate(self.accounts.items())
        ]
        options = {"draw_order": "listed", **(options or {})}
        spec = {"name": "Autumn war", "map": chart, "players": players, "options": options}
        created = create_campaign(self.organiser, msgspec.convert(spec, NewCampaign))
        self.pk, self.slug = created.pk, created.slug
        self.organise("start")

    def attack(self, attacker, defender):
        """By land if they share a border, and otherwise from the air."""
        game = self.situation.game
        ground = [
            {"from": source, "to": target}
            for target in sorted(game.realm(defender))
            for source in sorted(game.board.neighbours(target) & game.realm(attacker))
        ]
        where = ground[0] if ground else {"to": min(game.realm(defender))}
        self.play(ARMIES[attacker - 1], "challenge", opponent=defender, **where)

    def battles(self, **only):
        return [set(row.players) for row in self.campaign.challenges.filter(**only)]
