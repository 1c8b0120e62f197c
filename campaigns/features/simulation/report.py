"""The findings as plain text, for a terminal."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.features.simulation.wording import (
    percent,
    word_fairness,
    word_findings,
    word_model,
    word_strategies,
    word_teams,
)
from campaigns.rules.simulation import Findings, Trial

BAR_WIDTH = 30


def report(trial: Trial, found: Findings) -> str:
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
        [title, _("Attendance: %(attendance)s%%.") % {"attendance": round(trial.attendance * 100)}],
        [_("Wins by place in the deployment order"), *bars, *word_fairness(found)],
        _teams(found),
        *([f"{name}: {figure}", meaning] for name, figure, meaning in word_findings(found)),
        _strategies(trial, found),
        word_model(trial.options),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _teams(found: Findings) -> list[str]:
    lines = [f"{share:>12} {team}" for team, share in word_teams(found)]
    return lines and [_("Wins by team"), *lines]


def _strategies(trial: Trial, found: Findings) -> list[str]:
    if not found.strategies:
        return [_("Add --strategies to see how each strategy fares.")]
    heading = (_("Strategy"), "", _("Wins"), _("Points"), _("Played"))
    rows = [heading, *word_strategies(found, trial.options)]
    width = max(len(row[0]) for row in rows)
    return [
        f"{name:<{width}} {wins:>9} {points:>7} {games:>7}  {meaning}".rstrip()
        for name, meaning, wins, points, games in rows
    ]
