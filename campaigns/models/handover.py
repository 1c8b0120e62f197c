from django.conf import settings
from django.db import models

from accounts.models import new_token
from campaigns.models.player import Player


class Handover(models.Model):
    """A link that gives one seat to whoever accepts it first."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="handover")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # The link lasts only as long as its maker holds the seat or organises the campaign.
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"hand-over of {self.player}"
