"""A series on the rules alone. Dice are the table's, so that a test chooses each roll."""

from campaigns.rules import attrition
from tests.campaigns.rules.table import A, B, Table, board_of
from tests.rosters.armies import COMMANDER, LISTS


class Duel(Table):
    def __init__(self, faction="other", models=LISTS["A"], battles=4, **options):
        options = {"attrition": "full", "dice": "table", **options}
        series = ((300, 300),) * battles
        super().__init__(
            [[], []],
            board=board_of(),
            series=series,
            seasons=1,
            turns_per_season=battles,
            **options,
        )
        self.play(A, "write_list", models=models, faction=faction, commander=COMMANDER)
        self.play(B, "write_list", models=LISTS["B"], commander=COMMANDER)
        for player in (A, B):
            self.play(player, "freeze_list")

    @property
    def phase(self):
        return attrition.phase_of(self.game, self.state.battles[self.progress.turn])

    @property
    def steps(self):
        return tuple(camp.preparation.step for camp in self.phase.camps)

    def camp(self, player):
        return self.phase.camp(player)

    def do(self, player, kind, **fields):
        return self.play(player, kind, battle=self.progress.turn, **fields)

    def judge(self, kind, **fields):
        return self.organise(kind, **{"battle": self.progress.turn, **fields})

    def report(self, fates=None, result="attacker", retreat=False, **score):
        self.judge("force_defaults")
        losses = {"fates": fates or {}, "called_retreat": retreat}
        self.do(A, "report", result=result, score=score, losses=losses)
        return self

    def fight(self, *args, **kwargs):
        """The fates are A's."""
        self.report(*args, **kwargs).do(B, "confirm")
        return self

    def to_plans(self, die=1):
        for player in (A, B):
            self.do(player, "upkeep")
            for model in self.camp(player).roster.casualties():
                self.do(player, "recover", model=model, die=die)
        return self

    def reveal(self, a, b=None):
        self.do(A, "plan_covertly", plan=a)
        self.do(B, "plan_covertly", plan=b or {})
        return self

    def amend(self, battle, fates, **fields):
        self.judge(
            "amend_losses",
            player=A,
            battle=battle,
            losses={"fates": fates},
            reason="Misread",
            **fields,
        )
