from django.db import models


class Press(models.Model):
    """A press of a button that is being carried out, or has been. See `presses`."""

    # A hash of the account, the address, the press's own key and all that it sent.
    key = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(db_index=True)
    # Where it led. Blank until it is done.
    location = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key
