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

__all__ = [
    "ORGANISER",
    "PASSWORD",
    "PLAYER",
    "SERIES",
    "SKIRMISH",
    "create",
    "is_over",
    "play_bots",
    "war",
]
