"""Bots play whole campaigns through the real engine, to show how a set-up tends to go."""

from campaigns.rules.simulation.figures import Findings, Z, findings
from campaigns.rules.simulation.playing import NOW, begin, play_out, step
from campaigns.rules.simulation.trial import MOST_RUNS, RUNS, Boards, Run, Tally, Trial

__all__ = [
    "MOST_RUNS",
    "NOW",
    "RUNS",
    "Boards",
    "Findings",
    "Run",
    "Tally",
    "Trial",
    "Z",
    "begin",
    "findings",
    "play_out",
    "step",
]
