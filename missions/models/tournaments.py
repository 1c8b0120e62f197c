import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse


def new_secret() -> str:
    return secrets.token_hex(12)


class Tournament(models.Model):
    # In its address: whoever has the link may read it.
    key = models.CharField(max_length=24, unique=True, default=new_secret)
    umpire = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    name = models.CharField(max_length=80)
    details = models.TextField(blank=True)
    game = models.CharField(max_length=40)
    # Missions' slugs. Empty when each round's scenario is announced.
    shortlist = models.JSONField(default=list)
    # The umpire's choices, by mission's slug.
    options = models.JSONField(default=dict)
    draw_day = models.DateField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    seed = models.CharField(max_length=24, default=new_secret)
    announced_at = models.DateTimeField()
    drawn_at = models.DateTimeField(null=True)
    # A name, so that the log outlives the account.
    drawn_by = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.key])


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # A mission's slug. Blank until the draw.
    mission = models.CharField(max_length=100, blank=True)
    tables = models.ManyToManyField("missions.Table", related_name="rounds")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.tournament} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournament_round", args=[self.tournament.key, self.number])
