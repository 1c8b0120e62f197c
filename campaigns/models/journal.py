from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign


class JournalEntry(models.Model):
    """One public change. Entries are only ever added."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    # The turn and phase in which the change was made.
    turn = models.PositiveIntegerField()
    phase = models.CharField(max_length=20)
    # A move's type, "clock", "set_up" or "new_map".
    kind = models.CharField(max_length=30)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player = models.PositiveIntegerField(null=True)
    by_organiser = models.BooleanField(default=False)
    # Undone by a rewind.
    superseded = models.BooleanField(default=False)
    events = models.JSONField()
    # The earlier values of whatever changed. It can hold secrets: never serve it.
    restore = models.JSONField()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number")
        ]

    def __str__(self) -> str:
        return f"entry {self.number}"


class Receipt(models.Model):
    """Proof that a request with this idempotency key was applied."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    # A hash of the account and its key.
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_receipt_a_key")
        ]

    def __str__(self) -> str:
        return self.key


class Heartbeat(models.Model):
    """A single row: when the sweep last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
