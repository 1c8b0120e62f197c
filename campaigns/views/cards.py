"""What stands in for the map of a page, where there is only a list of territories."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from campaigns.models import Player
from campaigns.rules.state import Battle
from campaigns.selectors.cards import hands_of
from campaigns.selectors.pointing import Choice
from campaigns.selectors.presence import absent_land
from campaigns.selectors.scene import scene_of
from campaigns.selectors.situation import Situation
from campaigns.views.guards import Context
from mapgraph.drawing.cards import Hand

# Each kind of mark, which is a class in map.css, and the sectors that have it.
Marks = Iterable[tuple[str, Iterable[str | None]]]


def cards_context(hands: Collection[Hand], marks: Marks = ()) -> Context:
    """What cards.html needs."""
    kinds: dict[str | None, list[str]] = defaultdict(list)
    for kind, sectors in marks:
        for sector in sectors:
            kinds[sector].append(kind)
    return {"hands": [(hand, [(card, kinds[card.id]) for card in hand.cards]) for hand in hands]}


def todays_hands(situation: Situation) -> list[Hand]:
    return hands_of(situation.map.native, scene_of(situation), situation.names)


def cards_of_choice(situation: Situation, choice: Choice, seat: Player | None) -> Context:
    """The seat's own come first."""
    marks: list[tuple[str, Iterable[str | None]]] = [*absent_land(situation.game).items()]
    marks.append(("chosen", [choice.sector]))
    if picking := choice.picking:
        marks += [("offered", picking.ways_on), ("picked", picking.picked)]
    if choice.attack:
        marks.append(("picked", [choice.attack.move.source]))
    elif choice.claimable:
        marks.append(("claim", choice.claimable))
    elif choice.mode == "act":
        marks.append(("offered", [*choice.targets.annex, *choice.targets.ground]))
    own = situation.game.realm(seat.number) if seat else set()
    hands = sorted(todays_hands(situation), key=lambda hand: hand.cards[0].id not in own)
    return cards_context(hands, marks)


def cards_at_stake(situation: Situation, battle: Battle) -> Context | None:
    """Under those who hold them today."""
    if not (situation.campaign.is_mapless and battle.target):
        return None
    staked = [
        Hand(hand.title, hand.realm, cards)
        for hand in todays_hands(situation)
        if (cards := tuple(c for c in hand.cards if c.id in (battle.source, battle.target)))
    ]
    return cards_context(sorted(staked, key=lambda hand: hand.cards[0].id != battle.source))
