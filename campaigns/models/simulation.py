from django.db import models

from campaigns.models.campaign import Campaign


class Simulation(models.Model):
    """A campaign's latest “Try this set-up”, and how far it has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="simulation")
    status = models.CharField(max_length=10, default="running", db_index=True)
    runs = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    # JSON kept as text, because PostgreSQL would reorder its keys and so change the play.
    trial = models.TextField()
    tallies = models.TextField(default="[]")
    in_play = models.TextField(blank=True)
    flipped_borders = models.JSONField(default=list)
    # A batch holds the row by putting this in the future, so a worker that dies lets go.
    free_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.done}/{self.runs}"
