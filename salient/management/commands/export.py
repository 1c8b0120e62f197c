import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from campaigns.features.archives.selector import export
from campaigns.models import Campaign
from salient import schema


class Command(BaseCommand):
    help = _("Prints a campaign’s archive. It holds the seasons to come, and no player’s secret.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help=_("The last part of the campaign’s address."))

    def handle(self, *args: Any, **options: Any) -> None:
        schema.migrate()
        campaign = Campaign.objects.filter(slug=options["slug"]).first()
        if campaign is None:
            raise CommandError(_("There is no campaign at “%(slug)s”.") % {"slug": options["slug"]})
        # Escaped to ASCII, which survives whatever encoding the terminal or pipe has.
        self.stdout.write(json.dumps(json.loads(export(campaign)), separators=(",", ":")))
