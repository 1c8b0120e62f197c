"""A list being written: its rows as typed, and the models of those that make sense."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from rosters.forms import ProfileForm
from rosters.readers.any_list import read_list_file
from rosters.readers.lines import Line
from rosters.rules.models import MAX_MODELS, Model

__all__ = ["Draft", "check_lines", "read_list_file"]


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
