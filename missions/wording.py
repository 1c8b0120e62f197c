"""Missions in the reader's language. What an organiser wrote stays as they wrote it."""

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from missions.catalogue import special_rules
from missions.rules.mission import Diagram, Mission, Section

GAME_NAMES = {
    "campaign": gettext_lazy("Campaign missions"),
    "art-de-la-guerre": gettext_lazy("Art de la Guerre"),
    "dystopian-wars": gettext_lazy("Dystopian Wars"),
    "les-trois-couleurs": gettext_lazy("Les Trois Couleurs"),
}


def mission_name(mission: Mission) -> str:
    return mission.name if mission.own else _translated(mission.name)


def worded(mission: Mission) -> Mission:
    """For showing only. Section titles and diagrams are always ours, so always translated."""
    text = str if mission.own else _translated
    return replace(
        mission,
        name=mission_name(mission),
        summary=text(mission.summary),
        credit=text(mission.credit),
        sections=tuple(Section(_translated(s.title), text(s.text)) for s in mission.sections),
        objectives=tuple(replace(one, name=text(one.name)) for one in mission.objectives),
        diagram=_worded_diagram(mission.diagram) if mission.diagram else None,
    )


def worded_rules() -> dict[str, Section]:
    return {
        slug: Section(_translated(rule.title), _translated(rule.text))
        for slug, rule in special_rules().items()
    }


def rules_of(mission: Mission) -> list[Section]:
    return [rule for slug, rule in worded_rules().items() if slug in mission.special_rules]


def _worded_diagram(diagram: Diagram) -> Diagram:
    marks = tuple(replace(mark, label=_translated(mark.label)) for mark in diagram.marks)
    return replace(diagram, caption=_translated(diagram.caption), marks=marks)


def _translated(text: str) -> str:
    return gettext(text) if text else ""
