import json
from io import StringIO
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.features.simulation.forms import word_bad_attendance
from campaigns.features.simulation.report import report
from campaigns.features.simulation.selector import boards_of, expected_players, teams_of, trial_of
from campaigns.models import Campaign
from campaigns.rules import simulation
from campaigns.rules.options import PRESETS, Options, checked
from campaigns.rules.own_sites import with_kinds_of
from campaigns.rules.phases import MIN_PLAYERS
from campaigns.rules.simulation import Boards, Trial
from campaigns.rules.simulation.strategies import STRATEGIES
from campaigns.rules.simulation.trial import FEWEST_TEAMS, LEAST_ATTENDANCE, dealt, with_teams
from campaigns.selectors.loaded_maps import LoadedMap
from campaigns.selectors.situation import read
from campaigns.services.setup import DEFAULT_CAPACITY
from campaigns.services.specs import MAX_PLAYERS
from campaigns.wording.refusals import word_refusal
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.native import Map
from rulekit.refusal import Refusal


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
        parser.add_argument("--teams", type=int, help=_("Deals the players into this many teams."))
        parser.add_argument(
            "--attendance",
            default="100",
            metavar="RATE",
            help=_("How often each player comes, as a percentage or a share: 70 or 0.7."),
        )
        parser.add_argument(
            "--strategies", action="store_true", help=_("Gives each strategy one seat.")
        )
        parser.add_argument(
            "--strategy",
            action="append",
            default=[],
            choices=STRATEGIES,
            help=_("Gives this strategy one seat. May be repeated."),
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
        attendance = _attendance(str(given["attendance"]))
        trial, boards = _of_campaign(given) if given["slug"] else self._of_map(given)
        options = _options(trial.options, given)
        trial = replace(
            trial,
            options=options,
            teams=_teams(options, trial.teams, given["teams"]),
            attendance=attendance,
            strategies=(*(STRATEGIES if given["strategies"] else ()), *given["strategy"]),
        )
        tallies = []
        for number in range(runs):
            try:
                tallies.append(simulation.play_out(trial, boards, number))
            except Refusal as refusal:
                raise CommandError(word_refusal(refusal)) from None
            self._show_progress(number + 1, runs)
        found = simulation.findings(trial, tallies)
        text = msgspec.json.encode(found).decode() if given["json"] else report(trial, found)
        self.stdout.write(text)

    def _of_map(self, given: dict[str, Any]) -> tuple[Trial, Boards]:
        players = given["players"] or DEFAULT_CAPACITY
        if given["map"]:
            printed = StringIO()
            call_command("map", given["map"], stdout=printed, stderr=self.stderr)
            loaded = LoadedMap(msgspec.json.decode(printed.getvalue(), type=Map))
        else:
            loaded = LoadedMap(GENERATORS[given["generator"]](players, given["seed"]))
        options = with_kinds_of(loaded.native, PRESETS["club_season"])
        trial = Trial(options, ("",) * players, loaded.sites, given["seed"])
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
    # Its own teams only: which are to be made up depends on the options given.
    trial = replace(trial, teams=teams_of(situation, len(trial.teams)))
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
    try:
        return checked(options)
    except Refusal as refusal:
        raise CommandError(word_refusal(refusal)) from None


def _teams(options: Options, own: tuple[str, ...], count: int | None) -> tuple[str, ...]:
    if count is None:
        return with_teams(options, own)
    if not FEWEST_TEAMS <= count <= len(own):
        raise CommandError(
            _("--teams must be from %(least)s to %(most)s.")
            % {"least": FEWEST_TEAMS, "most": len(own)}
        )
    return dealt([""] * len(own), count)


def _attendance(text: str) -> float:
    try:
        rate = float(text.removesuffix("%"))
    except ValueError:
        raise CommandError(word_bad_attendance()) from None
    share = rate / 100 if rate > 1 or text.endswith("%") else rate
    if not LEAST_ATTENDANCE <= share <= 1:
        raise CommandError(word_bad_attendance())
    return share
