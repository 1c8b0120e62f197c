from django.conf import settings
from django.db import models

from accounts.models import Mailed, Pushed
from campaigns.models.campaign import Campaign


class Notice(Mailed):
    """All that one change has to tell one person. It is their inbox's row, and the mail's."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    # The seat that it was written for; null for an organiser's.
    player = models.PositiveIntegerField(null=True)
    # The journal's newest entry when it was written. A rewind to before that undoes it.
    entry = models.PositiveIntegerField(default=0)
    # A list of `notices.facts.Fact`.
    facts = models.JSONField()
    is_read = models.BooleanField(default=False)
    # That it exists tells of its reader's secret work, so the desk must not show it.
    is_secret = models.BooleanField(default=False)
    # It says that its reader has lost their seat, so it outlasts their membership.
    is_parting = models.BooleanField(default=False)
    # The campaign's Discord channel, if it has one, has yet to mention its reader.
    mention_waiting = models.BooleanField(default=False)
    # What it repeats, if it is one of too many. The next of the same kind replaces it.
    repeats = models.CharField(max_length=64, blank=True, default="")

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["account", "is_read", "campaign"], name="unread_by_campaign"),
            models.Index(
                fields=["campaign"], condition=models.Q(mention_waiting=True), name="to_mention"
            ),
        ]

    def __str__(self) -> str:
        return f"notice {self.pk}"


class Push(Pushed):
    """A notice on its way to one of its reader's devices."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="pushes")

    def __str__(self) -> str:
        return f"push {self.pk}"
