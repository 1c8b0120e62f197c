import msgspec
from django.conf import settings
from django.db import models

from mapgraph.native import Map


class Picture(models.Model):
    """A map's background, re-encoded as WebP. Never changed, so campaigns share it."""

    # In the database, so that every web process has it and a backup is one file.
    data = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.width} × {self.height}"


class LibraryMap(models.Model):
    """A map kept for reuse. A campaign takes its own copy."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=80)
    document = models.TextField()
    sector_count = models.PositiveIntegerField()
    picture = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="library_maps")
    # What was drawn over the picture, as a `mapgraph.sketch.Sketch`.
    sketch = models.JSONField(null=True)
    # The sketch from which its sectors were made. Null until `sketch` differs from it.
    used_sketch = models.JSONField(null=True)
    # Rises with each change, an undo too, so that a form from before it is known to be stale.
    version = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return self.name

    def native(self) -> Map:
        return msgspec.json.decode(self.document, type=Map)


class Revision(models.Model):
    """A map as it was before one change. Undoing the change takes it back."""

    library_map = models.ForeignKey(LibraryMap, models.CASCADE, related_name="revisions")
    # The earlier document, compressed.
    packed = models.BinaryField()
    change = models.CharField(max_length=20)
    # The marks that made the earlier document, if the change was a redrawing.
    sketch = models.JSONField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.change


class Upload(models.Model):
    """A map file, kept so that it can be read again with other choices. It is never served."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="map_uploads")
    filename = models.CharField(max_length=200)
    source = models.BinaryField()
    # The last `mapgraph.readers.Choices` with which it could be read.
    choices = models.JSONField(default=dict)
    # Its owner's own kinds of site when it came, which it may name.
    site_kinds = models.JSONField(default=dict)
    library_map = models.OneToOneField(LibraryMap, models.CASCADE, null=True, related_name="upload")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.filename
