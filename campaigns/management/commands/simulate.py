import json
from io import StringIO
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.features.simulation.selector import boards_of, expected_players, trial_of
from campaigns.features.simulation.wording import percent, word_fairness, word_findings, word_model
from campaigns.models import Campaign
from campaigns.rules import simulation
from campaigns.rules.options import PRESETS, Options
from campaigns.rules.phases import MIN_PLAYERS
from campaigns.rules.simulation import Boards, Findings, Trial
from campaigns.selectors.loaded_maps import LoadedMap
from campaigns.selectors.situation import read
from campaigns.services.setup import DEFAULT_CAPACITY
from campaigns.services.specs import MAX_PLAYERS
from campaigns.wording.refusals import word_refusal
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.native import Map
from rulekit.refusal import Refusal

BAR_WIDTH = 30


class Command(BaseCommand):
    help = _("Has bots play many campaigns on one set-up, and reports how they went.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("slug", nargs="?", help=_("A campaign on this site."))
        source.add_argument("--map", type=Path, metavar="FILE", help=_("Any supported map file."))
        source.add_argument("--generator", choices=GENERATORS)
        parser.add_argument("--players", type=int)
        parser.add_argument("--preset", choices=PRESETS)
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=_("Changes one option, as in seasons=2. May be repeated."),
        )
        parser.add_argument("--runs", type=int, default=simulation.RUNS)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--json", action="store_true", help=_("Print the figures as JSON."))

    def handle(self, *args: Any, **given: Any) -> None:
        runs, players = given["runs"], given["players"]
        if runs < 1:
            raise CommandError(_("--runs must be at least 1."))
        if players is not None and not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise CommandError(
                _("--players must be from %(least)s to %(most)s.")
                % {"least": MIN_PLAYERS, "most": MAX_PLAYERS}
            )
        trial, boards = _of_campaign(given) if given["slug"] else self._of_map(given)
        trial = msgspec.structs.replace(trial, options=_options(trial.options, given))
        tallies = []
        for number in range(runs):
            try:
                tallies.append(simulation.play_out(trial, boards, number))
            except Refusal as refusal:
                raise CommandError(word_refusal(refusal)) from None
            self._show_progress(number + 1, runs)
        found = simulation.findings(trial, tallies)
        report = msgspec.json.encode(found).decode() if given["json"] else _report(trial, found)
        self.stdout.write(report)

    def _of_map(self, given: dict[str, Any]) -> tuple[Trial, Boards]:
        players = given["players"] or DEFAULT_CAPACITY
        if given["map"]:
            printed = StringIO()
            call_command("map", given["map"], stdout=printed, stderr=self.stderr)
            loaded = LoadedMap(msgspec.json.decode(printed.getvalue(), type=Map))
        else:
            loaded = LoadedMap(GENERATORS[given["generator"]](players, given["seed"]))
        trial = Trial(PRESETS["club_season"], ("",) * players, loaded.sites, given["seed"])
        return trial, lambda hidden: loaded.board

    def _show_progress(self, done: int, runs: int) -> None:
        """A terminal gets one line that counts up, and a log a line for each tenth."""
        line = _("Played %(done)s of %(runs)s") % {"done": done, "runs": runs}
        if self.stderr.isatty():
            self.stderr.write(line, str, ending="\n" if done == runs else "\r")
        elif done * 10 // runs > (done - 1) * 10 // runs:
            self.stderr.write(line)


def _of_campaign(given: dict[str, Any]) -> tuple[Trial, Boards]:
    try:
        campaign = Campaign.objects.filter(slug=given["slug"]).first()
    except DatabaseError as error:
        raise CommandError(_("Cannot read the campaigns: %(cause)s.") % {"cause": error}) from None
    if campaign is None:
        raise CommandError(
            _("No campaign has the address “%(slug)s”. For a file, use --map.") % given
        )
    if campaign.is_series:
        raise CommandError(_("A series has no map, so there is nothing to simulate."))
    situation = read(campaign)
    trial = trial_of(situation, given["players"] or expected_players(situation), given["seed"])
    return trial, boards_of(campaign, campaign.flipped_borders)


def _options(own: Options, given: dict[str, Any]) -> Options:
    values = msgspec.to_builtins(PRESETS.get(given["preset"], own))
    for setting in given["option"]:
        name, _equals, text = setting.partition("=")
        try:
            values[name] = json.loads(text)
        except ValueError:
            values[name] = text
    try:
        options = msgspec.convert(values, Options)
    except msgspec.ValidationError as error:
        raise CommandError(_("Bad --option: %(cause)s.") % {"cause": error}) from None
    if options.series:
        raise CommandError(_("A series has no map, so there is nothing to simulate."))
    return options


def _report(trial: Trial, found: Findings) -> str:
    title = ngettext(
        "%(runs)s campaign. Players: %(players)s. Turns: %(turns)s. Seed: %(seed)s.",
        "%(runs)s campaigns. Players: %(players)s. Turns: %(turns)s. Seed: %(seed)s.",
        found.runs,
    ) % {
        "runs": found.runs,
        "players": len(trial.teams),
        "turns": trial.options.turns,
        "seed": trial.seed,
    }
    bars = [
        f"{place:>4} {percent(share, 1):>7} "
        + "#" * round(BAR_WIDTH * share / max(found.wins_by_place))
        for place, share in enumerate(found.wins_by_place, start=1)
    ]
    parts = [
        [title],
        [_("Wins by place in the deployment order"), *bars, *word_fairness(found)],
        *([f"{name}: {figure}", meaning] for name, figure, meaning in word_findings(found)),
        word_model(),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)
