import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


def new_token() -> str:
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    """A person. The site's owner is a superuser."""

    is_organiser = models.BooleanField(
        _("organiser"), default=False, help_text=_("May create campaigns.")
    )

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    @property
    def may_organise(self) -> bool:
        return self.is_organiser or self.is_superuser


class OwnerLink(models.Model):
    """The one-time link that creates the site's owner. Using it deletes it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return "owner link"
