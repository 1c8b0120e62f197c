import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from atlas.wording import word_remark
from mapgraph.finding.reading import read_picture
from mapgraph.pictures import is_picture
from mapgraph.readers import MAX_BYTES, Choices, read_map
from mapgraph.remarks import MapError, Remark
from rulekit.decoding import tidy


class Command(BaseCommand):
    help = _("Prints a picture, a spreadsheet, or a GeoJSON, SVG or Azgaar file, as a native map.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--group-by",
            metavar="PROPERTY",
            help=_("GeoJSON and Azgaar: merge features that share a value."),
        )
        parser.add_argument(
            "--name-property", metavar="PROPERTY", help=_("GeoJSON: where the names are.")
        )
        parser.add_argument(
            "--layer",
            help=_("The SVG’s layer or group, or the workbook’s tab, that holds the sectors."),
        )
        parser.add_argument(
            "--tolerance",
            type=float,
            metavar="T",
            help=_("The widest gap that is still a border, in the printed map’s units."),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        choices = Choices(**{name: options[name] for name in Choices.__struct_fields__})
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if is_picture(data):
                reading = read_picture(data, tidy(path.stem)[:80])
            else:
                reading = read_map(data, path.name, choices)
        except OSError as error:
            raise CommandError(
                _("Cannot read %(file)s: %(cause)s.") % {"file": path, "cause": error.strerror}
            ) from None
        except MapError as error:
            raise CommandError(_line(error.remark)) from None
        for name, asked in msgspec.structs.asdict(choices).items():
            if asked is not None and getattr(reading.choices, name) is None:
                unused = _("%(flag)s does not apply to this kind of file, and was not used.")
                self.stderr.write(
                    unused % {"flag": f"--{name.replace('_', '-')}"}, self.style.WARNING
                )
        for warning in reading.warnings:
            self.stderr.write(_line(warning), self.style.WARNING)
        # The picture is not printed, so its frame is not either.
        chart = msgspec.structs.replace(reading.chart, backdrop=msgspec.UNSET)
        # Escaped to ASCII, which survives whatever encoding the terminal or pipe has.
        self.stdout.write(json.dumps(msgspec.to_builtins(chart), separators=(",", ":")))


def _line(remark: Remark) -> str:
    return tidy(word_remark(remark))
