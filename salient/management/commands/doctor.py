from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from salient.hosting import health


class Command(BaseCommand):
    help = _("Checks this site, and says how to cure each fault. Exits with 1 if it finds any.")
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        checks = health.checks()
        for check in checks:
            self.stdout.write(f"{check.state:<7}{check.title}: {check.finding}")
            if check.cure:
                self.stdout.write(f"{'':<7}{check.cure}")
        if count := sum(check.state == "wrong" for check in checks):
            self.stdout.flush()
            summary = ngettext("%(count)s thing is wrong.", "%(count)s things are wrong.", count)
            raise CommandError(summary % {"count": count})
