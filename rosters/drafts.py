"""A list being written: its rows as typed, and the models of those that make sense."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from rosters.forms import ProfileForm
from rosters.readers.builders import is_builder_file, read_builder_list
from rosters.readers.sheets import Line, Sheet, read_sheet
from rosters.rules.models import MAX_MODELS, Model
from rulekit.decoding import decode
from rulekit.refusal import Illegal
from rulekit.spreadsheet import SheetError
from rulekit.words import Words, say

MAX_SHEET_MB = 1
# How .xlsx and .ods files start, then .xls.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class Draft:
    """`problems` has an item for each line. A line with any gives no model."""

    models: list[Model]
    commander: int | None
    problems: list[list[str]]


def check_lines(lines: Sequence[Line]) -> Draft:
    draft = Draft([], None, [])
    for line in lines:
        problems: list[str] = []
        draft.problems.append(problems)
        if line.is_blank:
            continue
        form = ProfileForm({**line.cells, "traits": line.traits})
        if not form.is_valid():
            problems += (
                gettext("%(field)s: %(problem)s") % {"field": field.label, "problem": problem}
                for field in form
                for problem in field.errors
            )
        elif len(draft.models) + len(form.models()) > MAX_MODELS:
            problems.append(gettext("A list holds at most %(most)s models.") % {"most": MAX_MODELS})
        else:
            if line.commander and draft.commander is None:
                draft.commander = len(draft.models) + 1
            draft.models += form.models()
    return draft


def read_list_file(data: bytes) -> Sheet:
    """A spreadsheet's text or an army builder's file. Raises `Illegal` if it is neither."""
    if is_builder_file(data):
        units = read_builder_list(data).units
        lines = [Line({"name": unit.name[:80], "points": f"{unit.points:g}"}) for unit in units]
        return Sheet(lines, [say("An army builder gives names and points. Add the rest here.")])
    if data.startswith(WORKBOOKS):
        rule = say("This is a workbook. Save it as CSV, or copy its rows and paste them.")
        raise Illegal("unreadable_list", rule)
    if len(data) > MAX_SHEET_MB * 2**20:
        rule = say("A list's file can be at most %(size)s MB.", size=MAX_SHEET_MB)
        raise Illegal("unreadable_list", rule)
    try:
        return read_sheet(decode(data))
    except SheetError as error:
        raise Illegal("unreadable_list", Words(error.template, error.params)) from None
