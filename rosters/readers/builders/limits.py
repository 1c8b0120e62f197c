from rulekit.refusal import Illegal
from rulekit.words import Words, say

# Of the file, and of the roster inside a zip.
MAX_BYTES = 10 * 1024 * 1024
MAX_ZIP_ENTRIES = 100
MAX_ELEMENTS = 200_000
MAX_DEPTH = 64
MAX_UNITS = 1000
MAX_COST = 1_000_000_000
MAX_NAME = 80


def unreadable(cause: Words) -> Illegal:
    return Illegal("unreadable_list", cause)


def too_large() -> Illegal:
    return unreadable(say("This file is over the limit of 10 MB."))


def too_many_units() -> Illegal:
    return unreadable(say("This list is over the limit of %(limit)s units.", limit=MAX_UNITS))


def too_deep() -> Illegal:
    return unreadable(
        say("This file is nested deeper than the limit of %(limit)s levels.", limit=MAX_DEPTH)
    )


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise unreadable(
            say("This file is over the limit of %(limit)s elements.", limit=MAX_ELEMENTS)
        )
