from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail
from django.utils.translation import gettext as _

from salient.hosting import stored


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        stored.refresh()
        # Django would try this machine's port 25, which the site itself never uses.
        if not settings.MAIL_ENABLED:
            raise CommandError(
                _("No mail server is set. Give one on the Site page, or in EMAIL_URL.")
            )
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(_("The mail was not sent: %(cause)s") % {"cause": error}) from None
