from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign


class CallUp(models.Model):
    """Somebody else gave this account a seat, or made it an organiser. It may decline."""

    class Role(models.TextChoices):
        PLAYER = "player"
        ORGANISER = "organiser"

    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="call_ups", db_index=False
    )
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="call_ups")
    role = models.CharField(max_length=10, choices=Role)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The journal's newest entry at the time. To act in the role after it is to accept.
    entry = models.PositiveIntegerField()
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "campaign", "role"], name="one_call_a_role")
        ]

    def __str__(self) -> str:
        return f"call-up {self.pk}"
