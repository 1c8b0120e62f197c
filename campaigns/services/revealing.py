"""When a battle's attached lists stop being secret."""

from campaigns.models import AttachedList, Campaign
from campaigns.rules import events
from campaigns.rules.engine import Outcome


def reveal_attached_lists(campaign: Campaign, outcome: Outcome) -> None:
    """A report can be withdrawn, so until it stands it shows nothing unless its author has one."""
    lists = AttachedList.objects.filter(battle__campaign=campaign)
    standing = []
    for event in outcome.events:
        if isinstance(event, events.Reported):
            own = lists.filter(battle__number=event.battle, player=event.player)
            lists.filter(battle__in=own.values("battle")).update(revealed=True)
        elif isinstance(event, events.Settled | events.Disputed):
            battle = outcome.state.battles.get(event.battle)
            if battle and battle.report:
                standing.append(battle.id)
    if standing:
        lists.filter(battle__number__in=standing).update(revealed=True)
