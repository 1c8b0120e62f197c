from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign


class Dismissal(models.Model):
    """One reader has put one piece of news away."""

    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="dismissals", db_index=False
    )
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # The number of the journal's entry that holds the news.
    entry = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "campaign", "entry"], name="dismissed_once")
        ]

    def __str__(self) -> str:
        return f"dismissal of entry {self.entry}"
