"""The demo: campaigns played through the real services, and bots that go on answering."""

from campaigns.features.demo.opponents import play_bots
from campaigns.features.demo.staging import (
    ORGANISER,
    PASSWORD,
    PLAYER,
    SERIES,
    SKIRMISH,
    create,
    is_over,
    war,
)
from campaigns.features.demo.team_war import TEAM_WAR

__all__ = [
    "ORGANISER",
    "PASSWORD",
    "PLAYER",
    "SERIES",
    "SKIRMISH",
    "TEAM_WAR",
    "create",
    "is_over",
    "play_bots",
    "war",
]
