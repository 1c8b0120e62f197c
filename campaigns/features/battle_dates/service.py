"""The two sides of a battle agreeing when to play it."""

from datetime import datetime, timedelta

from campaigns.models import BattleDate, Campaign
from campaigns.notices.facts import DateAgreed, DateOff, DateProposed, Fact
from campaigns.notices.outbox import tell
from campaigns.rules.events import BattleDated, DateStep
from campaigns.rules.state import Battle
from campaigns.selectors.access import Actor
from campaigns.services.change import Change, changing
from campaigns.services.play import seat_for
from rulekit.refusal import Refusal

FURTHEST = timedelta(days=366)


def arrange(
    campaign: Campaign, actor: Actor, number: int, player: int | None, step: DateStep, at: datetime
) -> None:
    """`at` is the date proposed, or the one that was seen when it was answered."""
    with changing(campaign.pk, actor) as change:
        viewer = change.viewer()
        seat = seat_for(change, viewer, viewer.number if player is None else player)
        battle = _battle_to_play(change, number, seat.number)
        row = change.campaign.challenges.get(number=battle.id)
        date, _ = BattleDate.objects.get_or_create(challenge=row)
        if step in ("propose", "accept") and not change.now < at < change.now + FURTHEST:
            raise Refusal("date_out_of_range")
        if step == "propose" and at == date.proposed:
            if date.proposed_by == seat.number:
                return
            step = "accept"
        event = BattleDated(seat.number, number, step, at)
        news = _news(date, event)
        _take_step(date, seat.number, step, at)
        date.save()
        change.note(event, by_organiser=seat.number != change.viewer().number)
        tell(change.situation, battle.rivals_of(seat.number), news, change.now)


def _news(date: BattleDate, event: BattleDated) -> Fact:
    said = event.battle, event.player, event.at
    if event.step == "drop":
        return DateOff(*said, "withdrawn" if date.proposed_by == event.player else "declined")
    if event.step == "cancel":
        return DateOff(*said, "cancelled")
    return (DateProposed if event.step == "propose" else DateAgreed)(*said)


def _battle_to_play(change: Change, number: int, player: int) -> Battle:
    battle = change.situation.game.engagements().get(player)
    if battle is None or battle.id != number or battle.status != "open":
        raise Refusal("no_battle_to_date")
    return battle


def _take_step(date: BattleDate, player: int, step: DateStep, at: datetime) -> None:
    if step == "propose":
        if at == date.agreed:
            raise Refusal("date_already_agreed")
        date.proposed, date.proposed_by = at, player
    elif at != (date.agreed if step == "cancel" else date.proposed):
        raise Refusal("date_changed")
    elif step == "cancel":
        date.agreed = None
    else:
        if step == "accept":
            if date.proposed_by == player:
                raise Refusal("own_proposal")
            date.agreed = at
        date.proposed = date.proposed_by = None
