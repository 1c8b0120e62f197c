from django.db import models

from campaigns.models.challenge import Challenge


class Photo(models.Model):
    """One side's photo of a battle, re-encoded as WebP. Like a story, it outlasts a rewind."""

    battle = models.ForeignKey(Challenge, models.CASCADE, related_name="photos")
    player = models.PositiveIntegerField()
    caption = models.CharField(max_length=200, blank=True)
    # In the database, so that every web process has it and a backup is one file.
    data = models.BinaryField()
    small = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"photo {self.pk}"
