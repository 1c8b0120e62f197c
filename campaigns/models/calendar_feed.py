from django.conf import settings
from django.db import models

from accounts.models import new_token


class CalendarFeed(models.Model):
    """Calendar programs cannot log in, so the token in the address stands for the person."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    language = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"calendar feed {self.pk}"
