"""How far an export or an import has got."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from django.core.management.base import OutputWrapper
from django.utils.translation import gettext as _

from rulekit.words import Words, say
from web.words import word

Item = TypeVar("Item")

READING = say("Reading the archive")
READING_BATTLES = say("Reading the battles")
READING_JOURNAL = say("Reading the journal")
WRITING_BATTLES = say("Writing the battles and their photos")
WRITING_JOURNAL = say("Writing the journal")
TRYING = say("Trying the campaign out")


class Gauge:
    """Tells `show` a sentence and a percentage every so many seconds. Short work shows nothing."""

    def __init__(self, show: Callable[[str, int], object] | None = None, every: float = 1) -> None:
        self.show, self.every = show, every
        self.shown = time.monotonic()

    def through(self, stage: Words, items: Collection[Item]) -> Iterator[Item]:
        return self.counting(stage, items, len(items))

    def counting(self, stage: Words, items: Iterable[Item], total: int) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.note(stage, done, total)
            yield item

    def note(self, stage: Words, done: int, total: int) -> None:
        now = time.monotonic()
        if self.show and now - self.shown >= self.every:
            self.shown, percent = now, min(100, 100 * done // max(total, 1))
            said = _("%(stage)s: %(percent)s%%") % {"stage": word(stage), "percent": percent}
            self.show(said, percent)


def printed(output: OutputWrapper) -> Gauge:
    """For a command's standard error: a line every two seconds, not in an error's colour."""
    return Gauge(lambda said, percent: output.write(said, style_func=str), every=2)
