"""The features' sections of the core's pages. The core's views cannot import a feature."""

from collections.abc import Callable
from typing import Any

from django import template
from django.template import Context

from campaigns.features.attached_lists.views import attached_lists_context
from campaigns.features.battle_dates.views import date_context
from campaigns.features.chronicle.views import warlord_context
from campaigns.features.counters.views import counters_context
from campaigns.features.photos.views import photos_context
from campaigns.features.reminders.views import reach_context, reminder_context
from campaigns.features.sequels.selector import career, relatives
from campaigns.features.webhooks.selector import webhook_status

register = template.Library()


def _section(name: str, path: str, more: Callable[..., dict[Any, Any]]) -> None:
    def values(context: Context, *given: object) -> dict[Any, Any]:
        return {**context.flatten(), **more(context["visit"], *given)}

    register.inclusion_tag(f"campaigns/{path}.html", takes_context=True, name=name)(values)


_section("attached_lists_section", "parts/attached_lists", attached_lists_context)
_section("battle_date_section", "parts/battle_date", date_context)
_section("photos_section", "parts/photos", photos_context)
_section("reach_section", "parts/out_of_reach", reach_context)
_section("reminder_section", "parts/remind", reminder_context)
_section("warlord_section", "chronicle/warlord", warlord_context)
_section("counters_section", "counters/army", counters_context)
register.simple_tag(career)
register.simple_tag(relatives)
register.simple_tag(webhook_status)
