import secrets

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Topic(models.TextChoices):
    """What a person can choose to be told about, by mail or on a device."""

    GO = "go", _("It is my go")
    CHALLENGE = "challenge", _("I am challenged")
    BATTLE = "battle", _("I have a battle to prepare, or a date for it")
    REPORT = "report", _("I have a report to confirm")
    REMINDER = "reminder", _("A deadline is near, or an organiser reminds me")
    OUTCOME = "outcome", _("A turn ends, or a result or a correction affects me")
    NEWS = "news", _("An organiser posts news, or keeps my seat for a new campaign")
    ORGANISING = "organising", _("A campaign that I organise needs me")


class User(AbstractUser):
    """A person. The site's owner is a superuser."""

    is_organiser = models.BooleanField(
        _("organiser"), default=False, help_text=_("May create campaigns.")
    )
    email_confirmed = models.BooleanField(default=False)
    # Blank follows the browser, and in mail the site's own language.
    language = models.CharField(_("language"), max_length=10, blank=True)
    # For mail. Blank means each campaign's own.
    time_zone = models.CharField(_("time zone"), max_length=60, blank=True)
    # The topics turned off, so that a new one starts on.
    muted = models.JSONField(default=list)
    unsubscribed = models.BooleanField(default=False)
    # Where this person reached the site, for links in mail when SALIENT_URL is not set.
    site_url = models.CharField(max_length=300, blank=True)
    # Digits only. Blank means that no channel mentions them.
    discord_id = models.CharField(max_length=20, blank=True, default="")

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    @property
    def may_organise(self) -> bool:
        return self.is_organiser or self.is_superuser

    @property
    def can_be_mailed(self) -> bool:
        return settings.MAIL_ENABLED and self.is_active and self.email_confirmed

    def gets_mail_about(self, topic: Topic) -> bool:
        return self.can_be_mailed and not self.unsubscribed and topic not in self.muted


class MailFailure(models.TextChoices):
    """Never the server's own words, which may quote the address."""

    UNREACHABLE = "unreachable", _("The mail server could not be reached.")
    INSECURE = "insecure", _("The mail server’s certificate or encryption was not accepted.")
    BUSY = "busy", _("The mail server asked to be tried again later.")
    SETTINGS = "settings", _("The mail server refused this site’s log-in or sender.")
    RELAY = "relay", _("The mail server will not pass on this site’s mail. It may need a log-in.")
    ADDRESS = "address", _("The mail server refused the address.")
    REFUSED = "refused", _("The mail server did not take the message.")
    FAULT = "fault", _("The message could not be written. The server’s log says why.")


class Mailed(models.Model):
    """A row of an outbox: a mail, or a push, which waits and is tried again as mail is."""

    at = models.DateTimeField()
    # The next attempt; null when there will be none.
    mail_due = models.DateTimeField(null=True, db_index=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)
    mail_failure = models.CharField(max_length=20, choices=MailFailure, blank=True)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Letter(Mailed):
    """Mail about the account itself. Its link is made as it is sent, and never stored."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm"
        RESET = "reset"

    account = models.ForeignKey(User, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=10, choices=Kind)
    address = models.EmailField()

    def __str__(self) -> str:
        return f"{self.kind} letter"


class PushFailure(models.TextChoices):
    UNREACHABLE = "unreachable", _("The push service could not be reached.")
    INSECURE = "insecure", _("The push service’s certificate was not accepted.")
    BUSY = "busy", _("The push service asked to be tried again later.")
    REFUSED = "refused", _("The push service refused the notice.")
    HOST = "host", _("This site’s operator no longer allows this browser’s push service.")
    FAULT = "fault", _("The message could not be written. The server’s log says why.")


class Device(models.Model):
    """A browser that has subscribed to an account's notices, by web push."""

    account = models.ForeignKey(User, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    # With these three, and the site's key, anyone could push to it: never serve or log them.
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # Its cookie, by which logging out finds it.
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # The topics turned off, so that a new one starts on.
    muted = models.JSONField(default=list)
    # The browser's, for an account that has chosen none.
    language = models.CharField(max_length=10)
    # The name under which it reached the site, which is given to its push service.
    site_host = models.CharField(max_length=260)
    added_at = models.DateTimeField()
    # How its latest push went.
    failure = models.CharField(max_length=20, choices=PushFailure, blank=True)
    not_before = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"device {self.pk}"

    @property
    def topics(self) -> list[Topic]:
        return [topic for topic in Topic if topic not in self.muted]


class Pushed(Mailed):
    """A row of an outbox that goes to one device."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="+")
    mail_failure = models.CharField(max_length=20, choices=PushFailure, blank=True)

    class Meta:
        abstract = True


class SamplePush(Pushed):
    """What a person sends to their own device, to see that it works."""

    def __str__(self) -> str:
        return f"sample push {self.pk}"


class PushKey(models.Model):
    """The site's one P-256 key. Subscriptions are bound to it, so it is backed up with them."""

    secret = models.CharField(max_length=43)

    def __str__(self) -> str:
        return "push key"


class OwnerLink(models.Model):
    """The one-time link that creates the site's owner. Using it deletes it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return "owner link"
