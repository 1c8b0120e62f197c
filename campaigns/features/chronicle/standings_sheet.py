"""The standings for a spreadsheet, in the active language."""

import re
from typing import Literal

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from campaigns.rules import counters
from campaigns.rules.standings import standings
from campaigns.selectors.rows import counter_columns
from campaigns.selectors.situation import Situation
from rulekit.csv_files import as_text, write_csv

Separator = Literal["comma", "semicolon"]


def standings_csv(situation: Situation, separator: Separator | None = None) -> bytes:
    """Where a comma marks decimals, as in France, spreadsheets expect semicolons."""
    if separator is None:
        separator = "semicolon" if get_format("DECIMAL_SEPARATOR") == "," else "comma"
    measure = _("Victory points") if situation.campaign.is_series else _("Sectors")
    header = [_("Rank"), _("Army"), _("Warlord"), _("Faction"), _("Team")]
    header += [_("Points"), measure, _("Battles"), _("Wins")]
    columns = counter_columns(situation.game)
    rows: list[list[object]] = [[*header, *map(_cell, columns.values())]]
    for row in standings(situation.game):
        player = situation.players[row.player]
        texts = map(_cell, (player.name, player.warlord, player.faction, player.team))
        held = row.victory_points if situation.campaign.is_series else row.sectors
        amounts = map(counters.held(situation.game, row.player).get, columns)
        rows.append([row.rank, *texts, row.points, held, row.played, row.won, *amounts])
    return write_csv(rows, ";" if separator == "semicolon" else ",")


def _cell(text: str) -> str:
    """Safe even in a spreadsheet that splits the row on the other separator."""
    return "".join(map(as_text, re.split(r"(?<=[,;])", text)))
