from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.rules.pool import DEFAULT_MISSION
from campaigns.rules.state import seats_in


def no_artefacts() -> list[list[int]]:
    return [[], []]


# `rules.state.Battle.outlasts_its_turn`, as a filter.
OUTLASTING = models.Q(status__in=("disputed", "reported")) | models.Q(claims_until__isnull=False)


class Standing(models.Manager["Challenge"]):
    def get_queryset(self) -> models.QuerySet["Challenge"]:
        return super().get_queryset().filter(superseded=False)


class Challenge(models.Model):
    """A battle, from its challenge or its recording to its result."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="challenges", db_index=False
    )
    number = models.PositiveIntegerField()
    attacker_story = models.TextField(blank=True)
    defender_story = models.TextField(blank=True)
    # By seat, those of a recorded game's other players.
    other_stories = models.JSONField(default=dict)
    table = models.ForeignKey("missions.Table", models.SET_NULL, null=True, related_name="+")

    # The fields of `rules.state.Battle`, where None has a meaning of its own.
    turn = models.PositiveIntegerField()
    attacker = models.PositiveIntegerField()
    defender = models.PositiveIntegerField()
    source = models.CharField(max_length=40, null=True)  # noqa: DJ001
    target = models.CharField(max_length=40, null=True)  # noqa: DJ001
    support = models.JSONField(null=True)
    effects = models.JSONField()
    status = models.CharField(max_length=10)
    report = models.JSONField(null=True)
    dispute = models.TextField(blank=True)
    result = models.CharField(max_length=10, null=True)  # noqa: DJ001
    manner = models.CharField(max_length=10, null=True)  # noqa: DJ001
    settled_by = models.CharField(max_length=20, null=True)  # noqa: DJ001
    ruling = models.TextField(blank=True)
    mission = models.CharField(max_length=80, default=DEFAULT_MISSION)
    special_rules = models.JSONField(default=list)
    preparations = models.JSONField(null=True)
    helpers = models.JSONField(default=list)
    artefacts = models.JSONField(default=no_artefacts)
    carry_asked_by = models.PositiveIntegerField(null=True)
    carried = models.BooleanField(default=False)
    captured = models.CharField(max_length=40, null=True)  # noqa: DJ001
    artefact_seized = models.PositiveIntegerField(null=True)
    superseded = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, default="challenge")
    lineup = models.JSONField(default=list)
    recorded_at = models.DateTimeField(null=True)
    at_once = models.BooleanField(default=False)
    applied = models.BooleanField(default=False)
    major = models.BooleanField(default=False)
    victory_points = models.JSONField(null=True)
    won_by = models.PositiveIntegerField(null=True)
    no_land = models.JSONField(default=list)
    no_score = models.JSONField(default=list)
    captured_from = models.PositiveIntegerField(null=True)
    claims = models.JSONField(default=list)
    claims_until = models.PositiveIntegerField(null=True)
    land_rules = models.JSONField(default=list)
    purses = models.JSONField(default=list)

    # The first is the default, so only a rewind ever meets a superseded battle.
    objects = Standing()
    with_superseded = models.Manager()  # noqa: DJ012

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_battle_a_number")
        ]
        indexes = [
            models.Index(
                fields=["campaign", "superseded", "status", "turn", "claims_until", "number"],
                name="battles_in_play",
            )
        ]

    def __str__(self) -> str:
        return f"battle {self.number}"

    @property
    def players(self) -> tuple[int, ...]:
        return seats_in(*self.lineup) if self.lineup else (self.attacker, self.defender)

    @property
    def stories(self) -> dict[int, str]:
        """Of each of its players, blank or not."""
        first = {self.attacker: self.attacker_story, self.defender: self.defender_story}
        return {p: first.get(p) or self.other_stories.get(str(p), "") for p in self.players}
