import os
import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from salient.backups import making, restoring


class Command(BaseCommand):
    help = _("Replaces a whole SQLite site with a backup, and keeps a backup of what was there.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=_("A file made by “salient backup”."))

    def handle(self, *args: Any, **options: Any) -> None:
        if not making.on_sqlite():
            raise CommandError(
                _(
                    "This site is on PostgreSQL. Restore its dump with “pg_restore” and “psql”. "
                    "To bring a campaign here, use “salient export” and “salient import”. "
                    "See docs/data.md."
                )
            )
        try:
            done = restoring.restore(options["file"])
        except (OSError, sqlite3.Error) as error:
            message = _("%(file)s could not be restored: %(reason)s.")
            reason = getattr(error, "strerror", None) or error
            raise CommandError(message % {"file": options["file"], "reason": reason}) from error
        say = self.stdout.write
        say(_("The site is restored from %s") % options["file"])
        if done.migrated:
            say(_("The backup was from an older release, and has been migrated."))
        if (os.environ.get("SALIENT_SECRET_KEY") or done.key) != done.key:
            say(_("SALIENT_SECRET_KEY is not the backup’s key, so everyone must log in again."))
        if done.was_damaged:
            say(_("The old database was damaged. If the server is running, restart it now."))
        if done.replaced:
            say(_("What it replaced is kept in %s") % done.replaced)
