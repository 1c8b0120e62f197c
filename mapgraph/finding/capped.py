"""Surveys run in a child process, so a server never loads the image libraries."""

from mapgraph.native import Backdrop
from mapgraph.sketch.marks import Grid, Sketch
from rulekit.capped import OverCap, run_capped

# Of address space, much of which the libraries reserve and never use.
MEGABYTES = 1500
SECONDS = 120


def found_marks(picture: bytes, size: Backdrop) -> Sketch:
    try:
        return run_capped(_survey, picture, size, megabytes=MEGABYTES, seconds=SECONDS)
    except OverCap:
        return Sketch(grid=Grid.suiting(size), finding="nothing")


def _survey(picture: bytes, size: Backdrop) -> Sketch:
    from mapgraph.finding.survey import survey

    return survey(picture, size)
