from django.db import models

from campaigns.models.campaign import Campaign


class Arrival(models.Model):
    """An import under way. The row goes when its campaign is whole."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # When it last wrote, which tells one that was abandoned.
    active_at = models.DateTimeField()
    # The slugs of the own missions that it has made.
    missions = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"arrival {self.pk}"
