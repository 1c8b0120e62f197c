"""What every reader of a campaign sees alike is worked out once for them all."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import msgspec
from django.utils.translation import get_language

from campaigns.selectors.situation import Situation

Answer = TypeVar("Answer")


@lru_cache(maxsize=64)
def _answers(*facts: Hashable) -> dict[Hashable, Any]:
    return {}


def shared(work_out: Callable[[Situation], Answer]) -> Callable[[Situation], Answer]:
    """For an immutable answer that follows from seats, sectors, battles, progress and options."""

    @wraps(work_out)
    def once(situation: Situation) -> Answer:
        if situation.rows is None:
            return work_out(situation)
        if situation.answers is None:
            game, digest = situation.game, situation.campaign.map_digest
            options = msgspec.json.encode(game.options)
            situation.answers = _answers(situation.rows, game.progress, options, digest)
        question = work_out, get_language()
        if question not in situation.answers:
            situation.answers[question] = work_out(situation)
        return cast(Answer, situation.answers[question])

    return once
