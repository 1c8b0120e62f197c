import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from rosters.readers.any_list import read_army
from rosters.readers.builders import MAX_BYTES
from rulekit.refusal import Illegal
from web.words import word


class Command(BaseCommand):
    help = _(
        "Prints the units and points of a list: an army builder’s file or text, or a spreadsheet."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        try:
            with path.open("rb") as file:
                army = read_army(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(
                _("Cannot read %(file)s: %(cause)s.") % {"file": path, "cause": error.strerror}
            ) from None
        except Illegal as refusal:
            raise CommandError(word(refusal.rule)) from None
        for warning in army.warnings:
            self.stderr.write(word(warning), self.style.WARNING)
        printed = {"name": army.name, "points": army.points, "units": army.units}
        self.stdout.write(json.dumps(msgspec.to_builtins(printed)))
