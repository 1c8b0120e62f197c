"""The kind of game that a campaign is for, which chooses its words and its look."""

from typing import Literal, get_args

Setting = Literal["science_fiction", "fantasy", "historical"]
SETTINGS: tuple[Setting, ...] = get_args(Setting)
DEFAULT_SETTING: Setting = "science_fiction"
