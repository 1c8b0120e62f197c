"""The parts of a move that take more than one field: a score, casualties, a plan, an army."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.rules.moves import Score
from rosters.forms import ModelForm
from rosters.rules.covert import RULES, CovertPlan
from rosters.rules.sums import FACES

MOST = 1000


def read_parts(kind: str, data: QueryDict) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    if kind in ("report", "confirm", "dispute") and "victory_points-0" in data:
        parts["score"] = msgspec.to_builtins(read_score(data))
    if kind in ("report", "confirm", "enter_losses") and "with_losses" in data:
        fates = {k.removeprefix("fate-"): data[k] for k in data if k.startswith("fate-")}
        parts["losses"] = {"fates": fates, "called_retreat": "called_retreat" in data}
    if kind in ("recover", "regenerate", "roll_covert"):
        parts["die"] = _die(data)
    if kind == "upkeep":
        parts["maintained"] = numbers(data, "maintained")
    if kind == "pick_army":
        parts |= {"models": numbers(data, "models"), "leader": _number(data, "leader")}
    if kind == "plan_covertly":
        parts["plan"] = msgspec.to_builtins(read_plan(data))
    return parts


def read_score(data: Mapping[str, Any]) -> Score:
    return Score(
        *(
            (_number(data, f"{name}-0") or 0, _number(data, f"{name}-1") or 0)
            for name in Score.__struct_fields__
        )
    )


def numbers(data: QueryDict, name: str) -> list[int]:
    """Ticked models. Anything else in the field was never offered, and is left out."""
    return sorted({int(text) for text in data.getlist(name) if text.isdecimal() and len(text) < 6})


def _number(data: Mapping[str, Any], name: str) -> int | None:
    text = data.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 6 and int(text) <= MOST):
        message = _("“%(text)s” is not a whole number from 0 to %(most)s.")
        raise ValidationError(message % {"text": text[:20], "most": MOST})
    return int(text) if text else None


def _die(data: QueryDict) -> int | None:
    die = _number(data, "die")
    if die is not None and not 1 <= die <= FACES:
        raise ValidationError(_("A d20 shows a number from 1 to 20."))
    return die


def read_spending(data: QueryDict) -> CovertPlan:
    """Enough of a plan to add up its cost."""
    chosen = {action: _number(data, f"action-{action}") for action in RULES}
    return CovertPlan(
        actions={action: spent for action, spent in chosen.items() if spent is not None},
        counters={a: spent for a in RULES if (spent := _number(data, f"counter-{a}"))},
    )


def read_plan(data: QueryDict) -> CovertPlan:
    plan = read_spending(data)
    if "jamming" in plan.actions:
        plan = msgspec.structs.replace(plan, jam=_number(data, "jam"))
    if "reserve" in plan.actions:
        form = ModelForm(data, prefix="recruit")
        for field in form:
            if field.errors:
                message = _("The recruit’s “%(field)s”: %(problem)s")
                raise ValidationError(message % {"field": field.label, "problem": field.errors[0]})
        if not form.is_valid():
            raise ValidationError(form.non_field_errors()[0])
        swap_out = _number(data, "swap_out")
        plan = msgspec.structs.replace(plan, swap_out=swap_out, recruit=form.model())
    return plan


def plan_values(plan: CovertPlan) -> dict[str, str]:
    """A stored plan, as its form would post it."""
    values = {f"action-{action}": str(spent) for action, spent in plan.actions.items()}
    values |= {f"counter-{action}": str(spent) for action, spent in plan.counters.items()}
    return values | {"jam": str(plan.jam), "swap_out": str(plan.swap_out)}


def recruit_form(plan: CovertPlan, typed: Mapping[str, Any] | None) -> ModelForm:
    if typed and typed.get("action-reserve") and "preview" not in typed:
        return ModelForm(typed, prefix="recruit")
    initial = msgspec.structs.asdict(plan.recruit) if plan.recruit else {}
    if isinstance(typed, QueryDict):
        initial = {name: typed.get(f"recruit-{name}") for name in ModelForm.base_fields}
        initial["traits"] = typed.getlist("recruit-traits")
    return ModelForm(initial=initial, prefix="recruit")


def score_values(score: Score) -> dict[str, str]:
    return {
        f"{name}-{side}": str(value or "")
        for name, pair in msgspec.structs.asdict(score).items()
        for side, value in enumerate(pair)
    }
