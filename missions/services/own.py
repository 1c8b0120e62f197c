"""Every change to an organiser's own missions."""

import json

import msgspec

from accounts.models import User
from missions.catalogue import catalogue, special_rules
from missions.models.own import OwnMission
from missions.rules.tracker import BadEntry
from missions.writing import Draft
from rulekit.words import say


def write(owner: User, draft: Draft) -> OwnMission:
    """A form that is sent twice finds the mission that it made the first time."""
    document = _document(draft)
    latest = owner.own_missions.filter(hidden=False).last()
    if latest and latest.document == document:
        return latest
    return owner.own_missions.create(document=document)


def adopt(owner: User | None, draft: Draft) -> OwnMission:
    """A mission that came in an archive, under a slug of its own."""
    return OwnMission.objects.create(owner=owner, document=_document(draft))


def rewrite(row: OwnMission, draft: Draft) -> None:
    row.document = _document(draft)
    row.save(update_fields=["document"])


def set_hidden(row: OwnMission, hidden: bool) -> None:
    """Removing only hides, because campaigns and tables name the mission."""
    row.hidden = hidden
    row.save(update_fields=["hidden"])


def _document(draft: Draft) -> object:
    for slug in draft.special_rules:
        if slug not in special_rules():
            rule = say("There is no special rule “%(slug)s”.", slug=slug)
            raise BadEntry("unknown_special_rule", rule)
    source = catalogue().get(draft.diagram)
    if draft.diagram and not (source and source.game == "campaign" and source.diagram):
        rule = say("No campaign mission “%(slug)s” has a diagram.", slug=draft.diagram)
        raise BadEntry("unknown_diagram", rule)
    return json.loads(msgspec.json.encode(draft))
