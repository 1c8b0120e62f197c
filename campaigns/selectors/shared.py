"""What every reader of a campaign sees alike is worked out once for them all."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import msgspec
from django.utils.translation import get_language

from campaigns.selectors.situation import Situation

Answer = TypeVar("Answer")


@lru_cache(maxsize=128)
def _answer(*question: Hashable) -> list[Any]:
    return []


def shared(work_out: Callable[[Situation], Answer]) -> Callable[[Situation], Answer]:
    """For an immutable answer that follows from seats, sectors, battles, progress and options."""

    @wraps(work_out)
    def once(situation: Situation) -> Answer:
        if situation.rows is None:
            return work_out(situation)
        game = situation.game
        answer = _answer(
            work_out,
            situation.rows,
            game.progress,
            msgspec.json.encode(game.options),
            situation.campaign.map_digest,
            get_language(),
        )
        if not answer:
            answer.append(work_out(situation))
        return cast(Answer, answer[0])

    return once
