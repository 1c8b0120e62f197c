"""BattleScribe and New Recruit files. The format is told from the content, never the name."""

from rosters.readers.builders.costs import BuilderList, BuilderUnit, costed_list
from rosters.readers.builders.document import is_builder_file, read_roster
from rosters.readers.builders.limits import MAX_BYTES

__all__ = ["MAX_BYTES", "BuilderList", "BuilderUnit", "is_builder_file", "read_builder_list"]


def read_builder_list(data: bytes) -> BuilderList:
    """Names and points only, or an `Illegal` that names what is wrong."""
    return costed_list(read_roster(data))
