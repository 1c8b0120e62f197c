from django.db import models

from campaigns.models.campaign import Campaign


class Webhook(models.Model):
    """A Discord channel that follows the journal, and how far it has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Whoever has it can post to the channel: never serve or log it.
    address = models.CharField(max_length=400)
    language = models.CharField(max_length=10)
    # The last entry posted in full, and how many lines of the next have gone too.
    entry = models.PositiveIntegerField()
    lines = models.PositiveIntegerField(default=0)
    test_waiting = models.BooleanField(default=False)
    posted_at = models.DateTimeField(null=True)
    # Set while posts are being halved, to find the line that Discord will not take.
    most_lines = models.PositiveIntegerField(null=True)
    # When such a line was last left out.
    skipped_at = models.DateTimeField(null=True)

    # A key of `wording.webhooks.PROBLEMS`, and the HTTP status that came with it.
    problem = models.CharField(max_length=20, blank=True)
    status = models.PositiveIntegerField(null=True)
    failures = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(null=True)
    # The one worker that may post. It lapses, in case that worker dies.
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"webhook {self.pk}"

    @property
    def stopped(self) -> bool:
        return self.problem == "gone"
