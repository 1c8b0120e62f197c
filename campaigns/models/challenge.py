from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.rules.pool import DEFAULT_MISSION


def no_artefacts() -> list[list[int]]:
    return [[], []]


class Standing(models.Manager["Challenge"]):
    def get_queryset(self) -> models.QuerySet["Challenge"]:
        return super().get_queryset().filter(superseded=False)


class Challenge(models.Model):
    """A battle, from the challenge to its result."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="challenges", db_index=False
    )
    number = models.PositiveIntegerField()
    attacker_story = models.TextField(blank=True)
    defender_story = models.TextField(blank=True)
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
                fields=["campaign", "superseded", "status", "turn", "number"],
                name="battles_in_play",
            )
        ]

    def __str__(self) -> str:
        return f"battle {self.number}"
