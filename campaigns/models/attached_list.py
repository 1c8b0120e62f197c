from django.db import models

from campaigns.models.challenge import Challenge


class AttachedList(models.Model):
    """The names and points of an army builder's list, for one side of a battle."""

    battle = models.ForeignKey(
        Challenge, models.CASCADE, related_name="attached_lists", db_index=False
    )
    player = models.PositiveIntegerField()
    # A `rosters.readers.builders.BuilderList`.
    army = models.JSONField()
    # Set for good: withdrawing a report cannot make a secret of it again.
    revealed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "player"], name="one_list_a_side")]

    def __str__(self) -> str:
        return f"list attached by {self.player}"
