from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.urls import reverse

from accounts.models import new_token
from missions.catalogue import tracker_for
from missions.rules.board import Side
from missions.rules.mission import Mission
from missions.rules.tracker import Tracker


class Table(models.Model):
    """One game of a mission. Whoever holds one of its tokens plays, with or without an account."""

    class Seating(models.TextChoices):
        INVITING = "inviting"
        SHARED = "shared"
        APART = "apart"

    # Its own copy, so that editing a mission leaves a game under way alone.
    mission_data = models.JSONField()
    options = models.JSONField(default=dict)
    name_a = models.TextField(blank=True)
    name_b = models.TextField(blank=True)
    seed = models.CharField(max_length=32, default=new_token)
    # Holds sealed values, so it is never served.
    state = models.JSONField()
    verdict = models.JSONField(null=True)
    # The side that conceded, if the tracker's state does not say.
    conceded = models.CharField(max_length=1, blank=True)
    # An umpire's verdict, which stands whatever the state is.
    ruling = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=0)
    # The player who waits for the other's consent to an undo.
    undo_asked_by = models.CharField(max_length=4, blank=True)

    token_a = models.CharField(max_length=32, default=new_token, unique=True)
    token_b = models.CharField(max_length=32, default=new_token, unique=True)
    token_both = models.CharField(max_length=32, default=new_token, unique=True)
    # The opener sees this one, so it is exchanged for the guest's token, once.
    invitation = models.CharField(max_length=32, default=new_token, unique=True)
    sealed_seats = models.BooleanField(default=False)
    seating = models.CharField(max_length=8, choices=Seating, default=Seating.INVITING)
    guest_side = models.CharField(max_length=1, default="b")
    # A digest that lets the guest repeat a request whose answer was lost.
    guest_key = models.CharField(max_length=64, blank=True)
    # The side whose phone was lost, until somebody takes the new invitation.
    invited_again = models.CharField(max_length=1, blank=True)
    # The path of the battle sheet that opened it, if one did.
    battle_sheet = models.TextField(blank=True)
    opened_at = models.DateTimeField(auto_now_add=True)
    # About how many bytes it and its log take. `services.room` keeps it.
    size = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["battle_sheet", "size"], name="table_sizes")]

    def __str__(self) -> str:
        return self.mission.name

    @cached_property
    def mission(self) -> Mission:
        return msgspec.convert(self.mission_data, Mission)

    @cached_property
    def tracker(self) -> Tracker[Any]:
        return tracker_for(self.mission)

    def token(self, side: Side | None = None) -> str:
        return {"a": self.token_a, "b": self.token_b, None: self.token_both}[side]

    def url(self, side: Side | None = None) -> str:
        """With no side, the link that plays both until a guest takes one."""
        return reverse("table", args=[self.token(side)])


class TableEntry(models.Model):
    """A line of a table's log. One with no action, such as the opening, cannot be undone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries")
    # The version that it brought the table to.
    number = models.PositiveIntegerField()
    # "a", "b", or "both" for a shared phone.
    player = models.CharField(max_length=4, blank=True)
    action = models.TextField(blank=True)
    side = models.CharField(max_length=1, blank=True)
    # Empty for a sealed entry.
    values = models.JSONField(default=dict)
    lines = models.JSONField(default=list)
    sealed = models.BooleanField(default=False)
    disclosed = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    # The state that an undo restores. Never served.
    before = models.JSONField(null=True)
    # The version that undid it, and the state until then. Never served.
    undone_at = models.PositiveIntegerField(null=True)
    after = models.JSONField(null=True)
    # For each device that entered it, the key of that press. Never served.
    presses = models.JSONField(default=dict)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("table", "number", name="one_entry_a_version")]

    def __str__(self) -> str:
        return f"{self.number} {self.action}"
