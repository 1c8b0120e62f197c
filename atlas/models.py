import msgspec
from django.conf import settings
from django.db import models

from mapgraph.native import Map


class LibraryMap(models.Model):
    """A map kept for reuse. A campaign takes its own copy."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=80)
    document = models.TextField()
    sector_count = models.PositiveIntegerField()
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return self.name

    def native(self) -> Map:
        return msgspec.json.decode(self.document, type=Map)
