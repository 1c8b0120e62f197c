from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.features import demo
from salient import scheduler, schema
from salient.management.commands import serve

BOT_SECONDS = 1.5


class Command(serve.Command):
    help = _("Serves a campaign under way, against bots. Its data is kept apart from real data.")

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--reset", action="store_true", help=_("Start the demo afresh."))

    def handle(self, *args: Any, **options: Any) -> None:
        # Reached any other way, these would be a real site's settings, and its data at stake.
        if not settings.DEMO:
            raise CommandError(_("Start the demo with “salient demo”."))
        super().handle(*args, **options)

    def prepare(self, address: str, options: dict[str, Any]) -> list[str]:
        if options["reset"]:
            _erase()
        schema.migrate()
        if demo.is_over():
            _erase()
            schema.migrate()
        if demo.war() is None:
            self.say(_("Playing the first turns of the demo…"), "")
            demo.create()
        login = _("  Log in as %(name)s, password %(password)s, %(purpose)s")
        purposes = {
            demo.PLAYER: _("to play against the bots."),
            demo.ORGANISER: _("to run the campaigns and try the admin."),
        }
        return [
            _("The Salient demo is running at %s") % f"{address}/",
            "",
            *(
                login % {"name": name, "password": demo.PASSWORD, "purpose": purpose}
                for name, purpose in purposes.items()
            ),
            "",
            _("Your moves are kept between runs. “salient demo --reset” starts afresh."),
        ]

    def schedule(self) -> dict[str, scheduler.Entry]:
        bots = {"task": "campaigns.tasks.play_bots", "schedule": BOT_SECONDS}
        return {**super().schedule(), "bots": bots}


def _erase() -> None:
    """Removes the file and not just its rows, which also cures one that no longer migrates."""
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        Path(f"{connection.settings_dict['NAME']}{suffix}").unlink(missing_ok=True)
