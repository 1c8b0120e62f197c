"""What an organiser writes to make a mission of their own. No Django here."""

from typing import Annotated

from msgspec import Meta, Struct

from missions.rules.mission import Mission, Objective, Section
from rulekit.text import PLAIN, Name, gettext_noop

SECTIONS = {
    "armies": gettext_noop("Armies"),
    "battlefield": gettext_noop("Battlefield"),
    "deployment": gettext_noop("Deployment"),
    "first_turn": gettext_noop("First turn"),
    "length": gettext_noop("Length"),
    "victory": gettext_noop("Victory"),
    "special": gettext_noop("Special rules"),
}
MOST_OBJECTIVES = 12
MOST_COUNTED = 99
LONGEST_SUMMARY = 300
LONGEST_SECTION = 3000

Count = Annotated[int, Meta(ge=1, le=MOST_COUNTED)]
Text = Annotated[str, Meta(max_length=LONGEST_SECTION, pattern=PLAIN)]


class DraftObjective(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    points: Count
    limit: Count | None = None


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """A mission as its author wrote it. The seven sections are Markdown."""

    name: Name
    summary: Annotated[str, Meta(max_length=LONGEST_SUMMARY, pattern=PLAIN)] = ""
    armies: Text = ""
    battlefield: Text = ""
    deployment: Text = ""
    first_turn: Text = ""
    length: Text = ""
    victory: Text = ""
    special: Text = ""
    special_rules: tuple[str, ...] = ()
    turns: Count | None = None
    objectives: Annotated[tuple[DraftObjective, ...], Meta(max_length=MOST_OBJECTIVES)] = ()
    # The slug of the campaign mission whose diagram it shows.
    diagram: str = ""

    def mission(self, slug: str, diagram_source: Mission | None) -> Mission:
        texts = ((title, getattr(self, key)) for key, title in SECTIONS.items())
        return Mission(
            slug=slug,
            name=self.name,
            game="campaign",
            summary=self.summary,
            credit="",
            sections=tuple(Section(title, text) for title, text in texts if text),
            diagram=diagram_source.diagram if diagram_source else None,
            objectives=tuple(Objective(o.name, o.points, o.limit) for o in self.objectives),
            turns=self.turns,
            special_rules=self.special_rules,
            own=True,
        )
