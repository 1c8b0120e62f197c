"""How often a thing may be done. Settings import this, so it reads none."""

import re
from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured


class Rate(NamedTuple):
    most: int
    seconds: int


# Those counted by address leave room for a hall full of players on one Wi-Fi.
DEFAULTS = {
    "login": "300/10m",
    "password": "20/10m",
    "signup": "200/h",
    "links": "1200/10m",
    "tables": "600/h",
    "events": "120/h",
    "mail": "200/h",
    "api": "30000/m",
    "anonymous_api": "12000/m",
    "bad_tokens": "300/m",
    "repeats": "30/h",
    "like_notices": "4/h",
}
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def read_rates(changes: str) -> dict[str, Rate | None]:
    """The defaults, with changes such as “login=50/10m,api=off”. A bare “off” lifts them all."""
    if changes.strip() == "off":
        return dict.fromkeys(DEFAULTS)
    texts = dict(DEFAULTS)
    for change in filter(str.strip, changes.split(",")):
        name, _, text = (part.strip() for part in change.partition("="))
        if name not in DEFAULTS:
            raise ImproperlyConfigured(
                f"SALIENT_RATE_LIMITS: “{name}” is not one of {', '.join(DEFAULTS)}."
            )
        texts[name] = text
    return {name: _rate(name, text) for name, text in texts.items()}


def _rate(name: str, text: str) -> Rate | None:
    if text == "off":
        return None
    if found := re.fullmatch(r"([1-9]\d*)/([1-9]\d*)?([smhd])", text):
        return Rate(int(found[1]), int(found[2] or 1) * UNITS[found[3]])
    raise ImproperlyConfigured(
        f"SALIENT_RATE_LIMITS: write {name} as {name}=100/h, {name}=20/10m or {name}=off."
    )
