from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import MailFailure


class MailSecurity(models.TextChoices):
    STARTTLS = "starttls", _("STARTTLS (usually port 587)")
    TLS = "tls", _("SSL/TLS (usually port 465)")
    NONE = "none", _("No encryption (usually port 25)")


class StoredSettings(models.Model):
    """The one row that the owner saves on the Site page. See `salient.hosting.stored`."""

    address = models.CharField(max_length=300, blank=True)
    # Where the owner was on changing it. It still answers, so that a slip locks nobody out.
    earlier_address = models.CharField(max_length=300, blank=True)

    mail_server = models.CharField(max_length=253, blank=True)
    mail_port = models.PositiveIntegerField(null=True)
    mail_security = models.CharField(
        max_length=10, choices=MailSecurity, default=MailSecurity.STARTTLS
    )
    mail_user = models.CharField(max_length=300, blank=True)
    # Never serve or log it.
    mail_password = models.CharField(max_length=500, blank=True)
    mail_sender = models.CharField(max_length=300, blank=True)
    # How the latest test went, until one passes or these settings change.
    mail_test_failure = models.CharField(max_length=20, choices=MailFailure, blank=True)

    backup_downloaded_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "stored settings"
