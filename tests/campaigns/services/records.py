"""Looking at what the services stored."""

import msgspec

from campaigns.models import Campaign, Challenge, JournalEntry, Player, Receipt, Sector
from campaigns.notices import inbox
from campaigns.rules.state import State

SCHEDULE = {"conquest": "PT6H", "combat": "P1D"}


def every_row():
    models = (Campaign, Player, Sector, Challenge, JournalEntry, Receipt)
    return [list(model.objects.order_by("pk").values()) for model in models]


def journalled(club, kind):
    """The events of one type, oldest first."""
    entries = club.campaign.journal.order_by("number")
    return [event for entry in entries for event in entry.events if event["type"] == kind]


def told(club, name):
    """A player's notices, newest first, each as one text."""
    notices, _older = inbox.page(club.accounts.get(name, club.organiser), None)
    return [" ".join([*notice.lines, *notice.corrections]) for notice in notices]


def stage(club):
    campaign = club.campaign
    return campaign.turn, campaign.phase


def in_combat(club):
    club.challenge()
    club.play("C", "pass")
    return club


def restored(state, restore):
    """The state before a journal entry, from the whole state after it and the entry alone."""
    assert restore["format"] == 1
    data = msgspec.json.decode(msgspec.json.encode(state))
    for section in ("progress", "clock"):
        data[section].update(restore.get(section, {}))
    for section in ("seats", "battles"):
        for number, earlier in restore.get(section, {}).items():
            # A seat that was removed stays removed.
            data[section].get(number, {}).update(earlier)
    for number in restore.get("declared", []):
        del data["battles"][str(number)]
    for key, earlier in restore.get("sectors", {}).items():
        for section, column in (
            ("owners", "owner"),
            ("reserved", "reserved_by"),
            ("sites", "site"),
        ):
            data[section].pop(key, None)
            if earlier[column]:
                data[section][key] = earlier[column]
    return msgspec.json.decode(msgspec.json.encode(data), type=State)
