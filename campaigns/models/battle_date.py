from django.db import models

from campaigns.models.challenge import Challenge


class BattleDate(models.Model):
    """When the two sides mean to play. The rules know nothing of it."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, related_name="+")
    # An agreed date stands until a new proposal is accepted.
    agreed = models.DateTimeField(null=True)
    proposed = models.DateTimeField(null=True)
    proposed_by = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"battle date {self.pk}"
