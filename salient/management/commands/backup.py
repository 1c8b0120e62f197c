import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from salient.backups import making


class Command(BaseCommand):
    help = _("Saves a whole SQLite site in one file, even while it runs. Prints the file’s name.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help=_("A new file, or a folder. By default, backups/ in the data folder."),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not making.on_sqlite():
            raise CommandError(
                _(
                    "This site is on PostgreSQL. Back it up with “pg_dump --format=custom”, "
                    "and keep its secret key too. See docs/data.md."
                )
            )
        if not making.live_database().exists():
            raise CommandError(_("There is no site in %s yet.") % settings.DATA_DIR)
        target = options["file"] or making.folder()
        if target.is_dir():
            target /= making.file_name("salient")
        if target.exists():
            raise CommandError(_("%s already exists. Choose another name.") % target)
        try:
            making.write(target)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            message = _("%(file)s could not be written: %(reason)s.")
            raise CommandError(message % {"file": target, "reason": reason}) from error
        self.stdout.write(str(target))
