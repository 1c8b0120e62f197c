"""Small invented lists, and campaigns with attrition that are played through the services.

series = Series()  # A is 1 and B is 2. Both lists are frozen, and battle 1 is open.
series.fight(a={TROOPER: "dead"}, b={TAG: "unconscious"})  # Battle 2's phase is now waiting.
"""

import msgspec

from campaigns.rules import attrition
from campaigns.services.setup import create_series
from campaigns.services.specs import NewSeries
from tests.factories import Club, account

# Each model's number, in either list.
COMMANDER, DEPUTY, HACKER, DOCTOR, SCOUT, HOUND, TAG, TROOPER, RECRUIT = range(1, 10)
PROFILES = [
    {"points": 40, "wip": 14, "traits": ["lieutenant", "character", "cube"]},
    {"points": 30, "traits": ["lieutenant"]},
    {"points": 30, "swc": 0.5, "wip": 15, "traits": ["hacker"]},
    {"points": 20, "traits": ["doctor", "cube"]},
    {"points": 30, "swc": 1, "traits": ["camouflage", "infiltration"]},
    {"points": 30, "wip": 12, "traits": ["regeneration"]},
    {"points": 80, "swc": 2, "availability": 1, "traits": ["tag"]},
    {"points": 20},
    {"points": 10},
]
NAMES = {
    "A": "Marshal Deputy Weaver Surgeon Stalker Mastiff Walker Lamplighter Linkboy",
    "B": "Precentor Cantor Psalmist Sister Smoker Slaghound Idol Chorister Novice",
}
# 290 points and 3.5 SWC, so a whole list can fight a battle of 300.
LISTS = {
    side: [{"name": name, **profile} for name, profile in zip(names.split(), PROFILES, strict=True)]
    for side, names in NAMES.items()
}
EVERYONE = list(range(1, len(PROFILES) + 1))


class Armies(Club):
    """A fights B, and attacks."""

    @property
    def game(self):
        return self.situation.game

    @property
    def battle(self):
        return self.game.engagements()[1]

    @property
    def phase(self):
        return attrition.phase_of(self.game, self.battle)

    def camp(self, name):
        return self.phase.camp("ABC".index(name) + 1)

    def roster(self, name):
        return attrition.roster_of(self.game, "ABC".index(name) + 1)

    def step(self, name):
        return self.camp(name).preparation.step

    def freeze(self, name, models=None, faction="other"):
        models = models or LISTS.get(name, LISTS["A"])
        self.play(name, "write_list", models=models, faction=faction, commander=COMMANDER)
        return self.play(name, "freeze_list")

    def prepare(self, name, kind, **fields):
        return self.play(name, kind, battle=self.battle.id, **fields)

    def reach_plans(self):
        """No upkeep, and a free roll for each casualty, which a table die always makes."""
        die = 1 if self.phase.table_dice else None
        for name in "AB":
            if self.step(name) == "upkeep":
                self.prepare(name, "upkeep")
            for model in self.roster(name).casualties():
                self.prepare(name, "recover", model=model, die=die)

    def reach_armies(self):
        if {self.step("A"), self.step("B")} - {"army", "ready"}:
            self.organise("force_defaults", battle=self.battle.id)

    def pick(self, name, models=None, final=True):
        """By default, everyone who can fight."""
        camp = self.camp(name)
        models = models or [n for n in camp.roster.available() if n != camp.preparation.barred]
        leader = next((n for n in models if n in camp.roster.lieutenants()), models[0])
        return self.prepare(name, "pick_army", models=models, leader=leader, final=final)

    def fight(self, a=None, b=None, result="attacker", points=(7, 3), confirm=True):
        """Takes any defaults, fields everyone, and reports. `a` and `b` give models their fates."""
        self.reach_armies()
        for name in "AB":
            if self.step(name) == "army":
                self.pick(name)
        score = {"victory_points": points}
        now = self.prepare("A", "report", result=result, score=score, losses={"fates": a or {}})
        return self.prepare("B", "confirm", losses={"fates": b or {}}) if confirm else now


class Series(Armies):
    """Takes any field of `NewSeries`. The organiser has no seat."""

    def __init__(self, start=True, frozen=True, **spec):
        self.organiser = account()
        self.accounts = {name: account() for name in "AB"}
        players = [{"name": name, "account": who.username} for name, who in self.accounts.items()]
        spec = msgspec.convert({"name": "Border raids", "players": players, **spec}, NewSeries)
        created = create_series(self.organiser, spec)
        self.pk, self.slug = created.pk, created.slug
        for name in "AB" if frozen else "":
            self.freeze(name)
        if start:
            self.organise("start")


class AttritionClub(Armies):
    """The example map at 300 points, with three frozen lists. `challenge()` opens battle 1."""

    def __init__(self, options=None, frozen=True, **spec):
        options = {"attrition": "full", "army_points": 300, **(options or {})}
        super().__init__(options=options, **spec)
        for name in self.accounts if frozen else "":
            self.freeze(name)
