"""A PATCH, checked by the form that its page uses."""

from typing import Any, TypeVar

from django.forms import Form
from msgspec import UNSET, Struct
from msgspec.structs import asdict

from web.problems import Problem

Checked = TypeVar("Checked", bound=Form)


def changed_form(kind: type[Checked], stored: dict[str, Any], change: Struct) -> Checked:
    """Valid, and holding what is stored with the fields given laid over it."""
    given = {name: value for name, value in asdict(change).items() if value is not UNSET}
    form = kind(stored | given)
    if not form.is_valid():
        faults = (f"{name}: {errors[0]!s}" for name, errors in form.errors.items())
        raise Problem(400, "malformed", " ".join(faults))
    return form
