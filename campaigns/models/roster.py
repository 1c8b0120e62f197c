from django.db import models

from campaigns.models.campaign import Campaign


class CampaignList(models.Model):
    """A player's list for one season, as a `rosters.rules.roster.Roster`. A draft is secret."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lists", db_index=False)
    player = models.PositiveIntegerField()
    season = models.PositiveIntegerField()
    roster = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "player", "season"], name="one_list_a_season"
            )
        ]

    def __str__(self) -> str:
        return f"list of {self.player} for season {self.season}"
