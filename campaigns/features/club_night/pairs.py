"""The pairs for those who came, while the organiser is still adjusting them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.rules import matching, pairing
from campaigns.rules.game import Game
from campaigns.rules.state import Battle, Lineup
from campaigns.selectors.situation import Situation
from rulekit.refusal import Refusal


@dataclass(frozen=True)
class Draft:
    here: tuple[int, ...]
    pairs: tuple[tuple[int, int], ...] = ()

    @property
    def paired(self) -> list[int]:
        return [player for pair in self.pairs for player in pair]

    def swapped(self, one: int, other: int) -> "Draft":
        """Either of them may be sitting out."""
        trade = {one: other, other: one}
        return Draft(self.here, two_by_two([trade.get(player, player) for player in self.paired]))


@dataclass(frozen=True)
class Review:
    """What starting a draft would do."""

    # Between two who are here, and still to be decided.
    kept: list[Battle]
    voided: list[Battle]
    # Those who could be swapped in, each with the reason for sitting out.
    bench: list[tuple[int, str]]
    # Those whose one battle of this turn has been played.
    done: list[int]
    refusal: Refusal | None


def two_by_two(players: Sequence[int]) -> tuple[tuple[int, int], ...]:
    return tuple(zip(players[::2], players[1::2], strict=False))


def propose(situation: Situation, present: Collection[int]) -> matching.Proposal:
    rows = situation.campaign.challenges.filter(manner="played").exclude(result="void")
    played: list[tuple[int, Lineup]] = [
        (turn, tuple(map(tuple, lineup)) or ((attacker,), (defender,)))
        for turn, lineup, attacker, defender in rows.values_list(
            "turn", "lineup", "attacker", "defender"
        )
    ]
    return matching.propose(situation.game, present, played)


def first_draft(situation: Situation, here: tuple[int, ...]) -> Draft:
    """Only the new pairs: a battle that stands cannot be adjusted."""
    free = _free(situation.game, here)
    return Draft(here, tuple(pair for pair in propose(situation, here).pairs if pair[0] in free))


def up_to_date(situation: Situation, draft: Draft) -> Draft:
    """A draft from an address may be older than the battles, and is then proposed afresh."""
    game, paired = situation.game, draft.paired
    free = _free(game, draft.here)
    holds = paired and len(set(paired)) == len(paired) and free.issuperset(paired)
    return draft if holds else first_draft(situation, draft.here)


def review(situation: Situation, draft: Draft) -> Review:
    game, engaged = situation.game, situation.game.engagements()
    free = _free(game, draft.here)
    held = {player: engaged[player] for player in draft.here if player not in free}
    kept = {battle.id: battle for battle in held.values() if _is_unplayed(battle)}
    bench = sorted(free.difference(draft.paired))
    voided, refusal = [], None
    try:
        voided = pairing.in_the_way(game, draft.pairs)
    except Refusal as refused:
        refusal, refused.context = refused, situation.names
    return Review(
        kept=[kept[number] for number in sorted(kept)],
        voided=voided,
        bench=[(player, _why_out(game, player, bench, free)) for player in bench],
        done=[player for player, battle in held.items() if not _is_unplayed(battle)],
        refusal=refusal,
    )


def _is_unplayed(battle: Battle) -> bool:
    return battle.status in ("open", "carried")


def _free(game: Game, here: Collection[int]) -> set[int]:
    """Those with no battle, or with an unplayed one against somebody who stayed at home."""
    engaged = game.engagements()
    return {
        player
        for player in here
        if (battle := engaged.get(player)) is None
        or (_is_unplayed(battle) and battle.opponent_of(player) not in here)
    }


def _why_out(game: Game, player: int, bench: list[int], free: set[int]) -> str:
    if len(free) == 1:
        return _("Nobody else here is free to play.")
    if len(bench) > 1:
        if all(game.are_team_mates(player, other) for other in bench if other != player):
            return _("Only team-mates are left to play.")
        return _("Left out of these pairs.")
    if game.seats[player].played == max(game.seats[other].played for other in free):
        return _("The numbers are odd, and nobody else has played more games.")
    return _("The numbers are odd.")
