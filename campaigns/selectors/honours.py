"""Titles and feats, with the armies that hold them."""

from collections import defaultdict
from typing import NamedTuple

from campaigns.models import Player
from campaigns.rules import titles
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle
from campaigns.rules.titles import Feat
from campaigns.selectors.situation import Situation, from_row, kept_for
from campaigns.wording.titles import word_feat


class Honour(NamedTuple):
    name: str
    players: list[Player]


def feats_of(situation: Situation) -> list[Feat]:
    """None until the finish. They follow any result that is amended after it."""
    campaign = situation.campaign
    if situation.state.progress.phase != Phase.FINISHED:
        return []

    def worked_out() -> list[Feat]:
        return titles.feats(
            situation.game, (from_row(r, Battle) for r in campaign.challenges.all())
        )

    return kept_for(campaign, "feats", worked_out)


def honours(situation: Situation) -> list[Honour]:
    players, holders = situation.players, defaultdict(list)
    for number, seat in situation.state.seats.items():
        for title in seat.titles:
            holders[title].append(players[number])
    given = [Honour(title, holders[title]) for title in sorted(holders, key=str.casefold)]
    return given + [
        Honour(word_feat(feat), [players[number] for number in feat.players])
        for feat in feats_of(situation)
    ]
