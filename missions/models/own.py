import secrets

import msgspec
from django.conf import settings
from django.db import models

from missions.catalogue import catalogue
from missions.rules.mission import Mission
from missions.writing import Draft


def new_slug() -> str:
    """Unguessable, because anyone who has it may read the mission."""
    return f"own-{secrets.token_hex(12)}"


class OwnMission(models.Model):
    """A mission that an organiser wrote. It outlives its author, since campaigns name it."""

    slug = models.SlugField(unique=True, default=new_slug)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="own_missions"
    )
    # A `missions.writing.Draft`.
    document = models.JSONField()
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.draft().name

    def draft(self) -> Draft:
        return msgspec.convert(self.document, Draft)

    def mission(self) -> Mission:
        draft = self.draft()
        return draft.mission(self.slug, catalogue().get(draft.diagram))
