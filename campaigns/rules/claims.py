"""The sectors that a game earns: earning, spending and running out of time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.rules import events, seasons
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.state import Battle, EarnedClaim
from rulekit.refusal import Refusal


class Spending(NamedTuple):
    """The battle whose claim takes a sector, and the loser whom that costs."""

    battle: int
    cost: int | None = None


def earned_by(game: Game, battle: Battle, player: int) -> int:
    table = game.options.claims
    if not battle.was_played or player in battle.no_land:
        return 0
    if battle.winning_side is None:
        return table.draw
    if player not in battle.winners:
        return table.loss
    won = max(table.win, table.major_win if battle.major else 0)
    return max(won - (battle.captured is not None), 0)


def earn(game: Game, battle: Battle, players: Iterable[int]) -> None:
    for player in players:
        if count := earned_by(game, battle, player):
            claims = (*game.battles[battle.id].claims, *[EarnedClaim(player)] * count)
            game.set_battle(battle.id, claims=claims, claims_until=game.progress.turn + 1)
            game.record(events.ClaimsEarned(player, battle.id, count))


def can_pay_for_stake(game: Game, battle: Battle, sector: str) -> bool:
    """For a stake won after the claims were earned: not if they have already done its work."""
    own = [claim for claim in battle.claims if claim.player == battle.winner]
    all_spent = bool(own) and all(claim.sector for claim in own)
    return not (all_spent or any(claim.cost for claim in own) or sector in _staked(game))


def pay_for_stake(game: Game, battle: Battle) -> None:
    """A stake that changes hands after the claims were earned still uses one up."""
    claims = list(battle.claims)
    if battle.winner and _left(battle, battle.winner):
        claims.remove(EarnedClaim(battle.winner))
        _store(game, battle.id, claims)


def _with_claims(game: Game) -> list[Battle]:
    """Those that run out soonest come first."""
    found = (b for b in game.battles.values() if b.claims_until and not b.superseded)
    return sorted(found, key=lambda battle: (battle.claims_until, battle.id))


def _left(battle: Battle, player: int) -> int:
    return battle.claims.count(EarnedClaim(player))


def unspent(game: Game) -> Counter[int]:
    return Counter(c.player for b in _with_claims(game) for c in b.claims if c.sector is None)


def last_turn_to_spend(game: Game, player: int) -> int | None:
    soonest = next((b.claims_until for b in _with_claims(game) if _left(b, player)), None)
    return soonest and min(soonest, game.options.turns)


def _staked(game: Game) -> set[str | None]:
    return {sector for battle in game.undecided() for sector in (battle.source, battle.target)}


def _is_last(game: Game, sector: str) -> bool:
    return sector in game.owners and len(game.realm(game.owners[sector])) == 1


def free_land(game: Game, player: int) -> list[str]:
    """Next to the realm, or anywhere if there is none."""
    realm, staked = game.realm(player), _staked(game)

    def open_among(sectors: Iterable[str]) -> list[str]:
        return game.board.ordered(
            sector
            for sector in sectors
            if sector not in realm
            and sector not in staked
            and (game.is_free(sector) or (game.is_abandoned(sector) and not _is_last(game, sector)))
        )

    return open_among(game.board.around(realm)) or open_among(game.board.sectors)


def _losers_who_can_pay(game: Game, battle: Battle, player: int) -> list[int]:
    """Each win takes one sector from a loser at most, and a stake is that one."""
    if player not in battle.winners or battle.captured is not None:
        return []
    if any(claim.cost for claim in battle.claims if claim.player == player):
        return []
    spared = {*battle.no_land, *(claim.cost for claim in battle.claims)}
    rivals = battle.rivals_of(player)
    return [
        loser for loser in rivals if loser not in spared and not game.share_realm(player, loser)
    ]


def _losers_land(game: Game, battle: Battle, player: int) -> Iterator[tuple[str, int]]:
    near, staked = game.board.around(game.realm(player)), _staked(game)
    for loser in _losers_who_can_pay(game, battle, player):
        land = game.realm(loser)
        in_reach = game.options.distant_attacks != "off" or game.options.is_mapless
        distant = land if in_reach else set()
        for sector in (near & land) or distant:
            if not (sector in staked or sector in game.reserved or _is_last(game, sector)):
                yield sector, loser


def claimable(game: Game, player: int) -> dict[str, Spending]:
    """Every sector that this player could claim now, and which claim would go."""
    battles = [battle for battle in _with_claims(game) if _left(battle, player)]
    if not battles or game.seats[player].dormant:
        return {}
    found: dict[str, Spending] = {}
    for battle in battles:
        for sector, loser in _losers_land(game, battle, player):
            # In a team's realm, the member who holds it pays if they were among the losers.
            if sector not in found or (found[sector].battle, game.owners[sector]) == (
                battle.id,
                loser,
            ):
                found[sector] = Spending(battle.id, loser)

    def worth_keeping(battle: Battle) -> tuple[int | None, bool]:
        only_one = _left(battle, player) == 1
        return battle.claims_until, only_one and bool(_losers_who_can_pay(game, battle, player))

    cheapest = Spending(min(battles, key=worth_keeping).id)
    found |= dict.fromkeys(free_land(game, player), cheapest)
    return {sector: found[sector] for sector in game.board.ordered(found)}


def check(game: Game, player: int, sector: str) -> Spending:
    game.require_sector(sector)
    if not unspent(game)[player]:
        raise Refusal("no_claims")
    if game.seats[player].dormant:
        raise Refusal("dormant")
    if spending := claimable(game, player).get(sector):
        return spending
    if sector in game.realm(player):
        raise Refusal("already_yours", sector=sector)
    if sector in _staked(game):
        raise Refusal("sector_at_stake", sector=sector)
    if _is_last(game, sector):
        raise Refusal("last_sector", sector=sector)
    holder = game.owners.get(sector) or game.reserved.get(sector)
    if holder is None or game.is_abandoned(sector):
        raise Refusal("claim_too_far", sector=sector)
    raise Refusal("cannot_claim_held", sector=sector, player=holder)


def spend(game: Game, player: int, sector: str) -> None:
    _take(game, player, sector, check(game, player, sector), "in_person")


def _take(game: Game, player: int, sector: str, spending: Spending, chosen: Chosen) -> None:
    holder, claims = game.owners.get(sector), list(game.battles[spending.battle].claims)
    claims[claims.index(EarnedClaim(player))] = EarnedClaim(player, sector, holder, spending.cost)
    _store(game, spending.battle, claims)
    game.give(sector, player)
    game.record(events.Claimed(player, sector, spending.battle, holder, chosen))
    seasons.collect(game)


def _store(game: Game, battle: int, claims: list[EarnedClaim]) -> None:
    any_left = any(claim.sector is None for claim in claims)
    until = game.battles[battle].claims_until if any_left else None
    game.set_battle(battle, claims=tuple(claims), claims_until=until)


def run_out(game: Game, everything: bool = False) -> None:
    """As a turn or the campaign ends, picks free land for the claims that are due."""
    turn = game.progress.turn
    due = [b.id for b in _with_claims(game) if everything or (b.claims_until or 0) <= turn]
    if not due:
        return
    lot = game.by_lot(list(game.seats), "claims")
    lapsed: Counter[int] = Counter()
    while waiting := [
        (claim.player, number)
        for number in due
        for claim in game.battles[number].claims
        if claim.sector is None
    ]:
        player, number = min(
            waiting,
            key=lambda w: (len(game.realm(w[0])), len(game.holdings(w[0])), lot.index(w[0])),
        )
        if not game.seats[player].dormant and (land := free_land(game, player)):
            _take(game, player, game.best_of(land, player), Spending(number), "default")
        else:
            claims = list(game.battles[number].claims)
            claims.remove(EarnedClaim(player))
            _store(game, number, claims)
            lapsed[player] += 1
    for player, count in sorted(lapsed.items()):
        game.record(events.ClaimsLapsed(player, count))
