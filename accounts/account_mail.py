"""Confirming an address, resetting a password and unsubscribing: their links and their mail."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import sending
from accounts.models import Letter, User

CONFIRM_WITHIN = timedelta(days=7)
# Of each kind, for an account and for an address, so that nobody's mailbox can be flooded.
MOST_AN_HOUR = 3


def queue(account: User, kind: Letter.Kind) -> bool:
    """False if there is no mail server or no address, or too many were asked for."""
    if not (settings.MAIL_ENABLED and account.email):
        return False
    now = timezone.now()
    same = Q(account=account) | Q(address__iexact=account.email)
    recent = Letter.objects.filter(same, kind=kind, at__gt=now - timedelta(hours=1))
    if recent.count() >= MOST_AN_HOUR:
        return False
    Letter.objects.create(account=account, kind=kind, address=account.email, at=now, mail_due=now)
    return True


@transaction.atomic
def set_address(account: User, address: str, site_url: str) -> None:
    """A new address gets nothing but the request to confirm it."""
    if address != account.email:
        account.email, account.email_confirmed, account.site_url = (
            address,
            False,
            site_url.rstrip("/"),
        )
        account.save(update_fields=["email", "email_confirmed", "site_url"])
        queue(account, Letter.Kind.CONFIRM)


def confirm(account: User) -> None:
    User.objects.filter(pk=account.pk, email=account.email).update(email_confirmed=True)


def unsubscribe(account: User) -> None:
    User.objects.filter(pk=account.pk).update(unsubscribed=True)


def ask_for_reset(name_or_address: str) -> None:
    named = Q(username__iexact=name_or_address) | Q(email__iexact=name_or_address)
    for account in User.objects.filter(named, is_active=True, email_confirmed=True):
        queue(account, Letter.Kind.RESET)


def confirm_path(account: User) -> str:
    token = _confirmer(account).sign(str(account.pk))
    return reverse("confirm_address", args=[token])


def reset_path(account: User) -> str:
    token = f"{account.pk}.{default_token_generator.make_token(account)}"
    return reverse("reset_password", args=[token])


def unsubscribe_path(account: User) -> str:
    return reverse("unsubscribe", args=[_unsubscriber(account).sign(str(account.pk))])


def to_confirm(token: str) -> User | None:
    account = _named_by(token)
    try:
        return account if account and _confirmer(account).unsign(token, CONFIRM_WITHIN) else None
    except signing.BadSignature:
        return None


def to_reset(token: str) -> User | None:
    account = _named_by(token)
    is_live = default_token_generator.check_token(account, token.partition(".")[2])
    return account if is_live else None


def to_unsubscribe(token: str) -> User | None:
    account = _named_by(token)
    try:
        return account if account and _unsubscriber(account).unsign(token) else None
    except signing.BadSignature:
        return None


def send_due() -> None:
    sending.send_due(Letter.objects.select_related("account"), _compose)


def _named_by(token: str) -> User | None:
    number = token.partition(".")[0]
    if not (number.isdecimal() and len(number) < 18):
        return None
    return User.objects.filter(pk=int(number), is_active=True).first()


def _confirmer(account: User) -> signing.TimestampSigner:
    """Salted with the address, so that a link confirms only the address that it went to."""
    return signing.TimestampSigner(sep=".", salt=f"confirm:{account.email}")


def _unsubscriber(account: User) -> signing.Signer:
    return signing.Signer(sep=".", salt=f"unsubscribe:{account.email}")


def _compose(letter: Letter) -> EmailMessage | None:
    account = letter.account
    is_reset = letter.kind == Letter.Kind.RESET
    if letter.address != account.email or account.email_confirmed != is_reset:
        return None
    with translation.override(account.language or settings.LANGUAGE_CODE):
        if is_reset:
            subject, path = _("Choose a new password for Salient"), reset_path(account)
            text = _(
                "To choose a new password for the account “%(name)s”, open this link within "
                "three days:\n\n%(link)s\n\nIf you did not ask for it, do nothing: your "
                "password stays as it is."
            )
        else:
            subject, path = _("Confirm your address for Salient"), confirm_path(account)
            text = _(
                "To get mail about the campaigns of the account “%(name)s”, open this link "
                "within a week:\n\n%(link)s\n\nIf that is not you, do nothing: no notices will "
                "come to this address."
            )
        body = text % {"name": account.username, "link": sending.link(account, path)}
    return sending.message(letter.address, subject, body + "\n")
