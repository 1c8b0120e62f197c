"""Facts put into words, in the reader's language."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Topic, User
from campaigns.models import Campaign, Notice
from campaigns.notices import facts
from campaigns.notices.facts import Fact
from campaigns.rules import events
from campaigns.rules.moves import Phase
from campaigns.rules.secret_work import Work
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_pairing, word_result
from campaigns.wording.journal import word_event
from campaigns.wording.names import Names
from rulekit.text import isolated


class Worded(NamedTuple):
    title: str
    text: str


def facts_of(notice: Notice) -> list[Fact]:
    return msgspec.convert(notice.facts, list[Fact])


def path_for(told: list[Fact], campaign: Campaign) -> str:
    """The page for the last fact, which is the one that asks for something."""
    fact = told[-1]
    if isinstance(fact, facts.SeatLost):
        return reverse("home")
    if fact.topic == Topic.ORGANISING and not isinstance(fact, facts.GameToRule):
        return reverse("desk", args=[campaign.slug])
    if any(isinstance(other, facts.ClaimsToSpend) for other in told):
        return campaign.get_absolute_url()
    if battle := getattr(fact, "battle", None):
        prepares = getattr(fact, "prepare", False) or getattr(fact, "duty", "") == "prepare"
        return reverse("preparation" if prepares else "battle", args=[campaign.slug, battle])
    return campaign.get_absolute_url()


def word_notice(told: list[Fact], names: Names) -> tuple[str, list[str]]:
    """A title, and a paragraph for each fact."""
    worded = [_word(fact, names) for fact in told]
    titles = dict.fromkeys((worded[0].title, worded[-1].title))
    return " · ".join(titles), [part.text for part in worded]


def word_headed(told: list[Fact], situation: Situation, reader: User) -> tuple[str, list[str]]:
    """For reading away from the site: it names the campaign, and times are in the reader's zone."""
    campaign = situation.campaign
    names = replace(situation.names, time_zone=reader.time_zone or campaign.time_zone)
    title, lines = word_notice(told, names)
    return _("%(campaign)s: %(title)s") % {
        "campaign": isolated(campaign.name),
        "title": title,
    }, lines


def _word(fact: Fact, names: Names) -> Worded:
    who = {"player": names.player(getattr(fact, "by", None))}
    match fact:
        case facts.YourGo():
            text = _("Choose your action for turn %(turn)s.") % {"turn": fact.turn}
            if fact.phase == Phase.DEPLOYMENT:
                text = _("Choose where to deploy.")
            if fact.until:
                text += " " + _("Your go lasts until %(at)s.") % {"at": names.moment(fact.until)}
            return Worded(_("Your go"), text)
        case facts.UnderAttack():
            text = _("%(player)s attacked you in %(sector)s.")
            sector = {"sector": names.sector(fact.sector)}
            return Worded(_("%(player)s challenged you") % who, text % (who | sector))
        case facts.Paired(sector=None):
            text = word_event(events.FriendlyPaired(fact.battle, fact.sides), names)
            return Worded(_("You have been paired"), text)
        case facts.Paired():
            attacker, defender = map(names.player, fact.sides)
            text = _("%(attacker)s will attack %(defender)s in %(sector)s.") % {
                "attacker": attacker,
                "defender": defender,
                "sector": names.sector(fact.sector or ""),
            }
            return Worded(_("You have been paired"), f"{word_pairing(names)} {text}")
        case facts.BattleAhead():
            return _battle_ahead(fact, names)
        case facts.ReportToConfirm():
            return _report_to_confirm(fact, names)
        case facts.OrdersWanted():
            text = _("Give your secret orders for turn %(turn)s.") % {"turn": fact.turn}
            if fact.until:
                text += " " + _("They are due by %(at)s.") % {"at": names.moment(fact.until)}
            return Worded(_("Give your orders"), text)
        case facts.OpenTurn():
            text = _("Play whoever you like.")
            if fact.until:
                text += " " + _("The turn ends on %(at)s.") % {"at": names.moment(fact.until)}
            return Worded(_("Turn %(turn)s is open") % {"turn": fact.turn}, text)
        case facts.Contest():
            text = _("You and %(player)s both want %(sector)s. The winner of your battle takes it.")
            who = {"player": names.player(fact.opponent), "sector": names.sector(fact.sector)}
            return Worded(_("A battle for free land"), text % who)
        case facts.BattleOff():
            text = word_event(events.CalledOff(fact.battle, fact.lineup, fact.by), names)
            return Worded(_("Your battle is off"), text)
        case facts.BattleOver():
            return Worded(_("Your game has a result"), _fought(fact.fought, names))
        case facts.LandLost():
            text = _("You lost %(sector)s to %(player)s.")
            return Worded(
                _("A sector is lost"), text % (who | {"sector": names.sector(fact.sector)})
            )
        case facts.ClaimsToSpend():
            text = ngettext(
                "You have %(count)s sector to claim on the map.",
                "You have %(count)s sectors to claim on the map.",
                fact.count,
            )
            return Worded(_("Land to claim"), text % {"count": fact.count})
        case facts.GameToRule():
            text = word_event(events.GameRecorded(fact.battle, fact.lineup), names)
            ask = _("No player can confirm it, so it needs your word.")
            return Worded(_("A game to approve"), f"{text} {ask}")
        case facts.DateProposed():
            text = _("%(player)s proposed to play on %(at)s. Accept that date or propose another.")
            return Worded(_("A date for your battle"), text % (who | {"at": names.moment(fact.at)}))
        case facts.DateAgreed():
            text = _("%(player)s agreed to play on %(at)s.")
            return Worded(_("Your battle has a date"), text % (who | {"at": names.moment(fact.at)}))
        case facts.DateOff():
            text = {
                "cancelled": _("The date of %(at)s is cancelled by %(player)s."),
                "declined": _("Your proposal to play on %(at)s is declined by %(player)s."),
                "withdrawn": _("The proposal to play on %(at)s is withdrawn by %(player)s."),
            }[fact.how]
            return Worded(_("A date is off"), text % (who | {"at": names.moment(fact.at)}))
        case facts.ReportDisputed():
            text = word_event(events.Disputed(fact.by, fact.battle, fact.reason), names)
            ahead = _("An organiser will rule on it.")
            return Worded(_("A report is disputed"), f"{text} {ahead}")
        case facts.Ruled():
            text = _because(_fought(fact.fought, names), fact.reason)
            return Worded(_("A ruling on your battle"), text)
        case facts.CorrectionMade():
            text = word_event(fact.change, names)
            return Worded(_("An organiser’s correction"), _because(text, fact.reason))
        case facts.CounterChanged():
            return Worded(_("An organiser changed a counter"), word_event(fact.change, names))
        case facts.TitleChanged(change=events.TitleGiven()):
            return Worded(_("You have a title"), word_event(fact.change, names))
        case facts.TitleChanged():
            return Worded(_("An organiser’s correction"), word_event(fact.change, names))
        case facts.NewsFromOrganiser():
            return Worded(_("News"), fact.text)
        case facts.SeatKept():
            text = _(
                "This campaign follows “%(campaign)s”, and your army has a seat in it. "
                "If you do not want to play, you can leave from its page."
            )
            return Worded(_("A new campaign"), text % {"campaign": isolated(fact.prequel)})
        case facts.RewindMade():
            text = _("An organiser has rewound the campaign. The journal shows what is undone.")
            return Worded(_("The campaign is rewound"), _because(text, fact.reason))
        case facts.SeatChangedHands():
            return Worded(_("A seat has changed hands"), _seat(fact.player, fact.is_free, names))
        case facts.SeatLost():
            text = _("You no longer hold the seat of this army: %s.") % isolated(fact.army)
            return Worded(_("A seat has changed hands"), text)
        case facts.LinkMade():
            text = _(
                "An organiser has made a link that plays your army with no password. Your "
                "unrevealed secrets were dropped, so enter them again. The link ends when you next "
                "move from your account."
            )
            return Worded(_("A personal link for your army"), text)
        case facts.OpponentChanged():
            ask = _("Check any date that you had agreed.")
            text = _seat(fact.opponent, fact.is_free, names)
            return Worded(_("Your opponent has changed"), f"{text} {ask}")
        case facts.OrderPlayed():
            return Worded(_("Your order was played"), word_event(fact.action, names))
        case facts.NoOrderLegal():
            text = _("When your go came, none of the orders that you had left was legal.")
            return Worded(_("No order could be played"), text)
        case facts.PlanDropped():
            text = _(
                "A correction has changed what your army can do, so your covert plan is dropped."
            )
            return Worded(_("Something to do again"), text)
        case facts.WorkDropped():
            return Worded(_("Something to do again"), " ".join(map(_dropped, fact.work)))
        case facts.Reminded():
            text = {
                "pick": _("An organiser reminds you that it is your turn to deploy."),
                "go": _("An organiser reminds you that it is your go."),
                "orders": _("An organiser reminds you to give your orders."),
                "prepare": _("An organiser reminds you to prepare your battle."),
                "report": _("An organiser reminds you that your battle has no result yet."),
                "confirm": _("An organiser reminds you that a report waits for your answer."),
            }[fact.duty]
            return Worded(_("The campaign is waiting for you"), text)
        case facts.DeadlineNear():
            text = {
                "deploy": _("Deployment closes on %(at)s, and it is your pick."),
                "act": _("Conquest closes on %(at)s. Take your go or leave a standing order."),
                "orders": _("Conquest closes on %(at)s, and you have given no orders."),
                "prepare": _("Combat closes on %(at)s, and you have yet to prepare your battle."),
                "report": _("Combat closes on %(at)s, and your battle has no result yet."),
                "confirm": _("Combat closes on %(at)s, and a report waits for your answer."),
            }[fact.duty]
            return Worded(_("A deadline is near"), text % {"at": names.moment(fact.at)})
        case facts.TurnOutcome():
            title = (
                _("Battle %(turn)s is over") if names.options.series else _("Turn %(turn)s is over")
            )
            return Worded(title % {"turn": fact.turn}, _outcome(fact, names))
        case facts.CampaignOver():
            text = word_event(events.Finished(fact.winners, fact.teams), names)
            return Worded(_("The campaign is over"), text)
        case facts.DisputeToRule():
            text = _("%(player)s disputed a report: “%(reason)s”")
            return Worded(_("A dispute to rule on"), text % (who | {"reason": fact.reason}))
        case facts.SeasonBreak():
            title = _("Season %(season)s is over") % {"season": fact.season}
            return Worded(title, _("Play waits until an organiser advances the season."))
        case facts.ShortHanded():
            text = _("Fewer than two players are left. Play resumes when one returns or joins.")
            return Worded(_("Paused for want of players"), text)
        case facts.LateClose():
            text = _(
                "The phase that was due on %(at)s closed more than an hour late, so nobody is "
                "counted absent. Check that the scheduler is running."
            )
            return Worded(_("A phase closed late"), text % {"at": names.moment(fact.due)})


def _because(text: str, reason: str) -> str:
    given = _("The reason given: “%s”") % reason
    return f"{text} {given}" if reason else text


def _seat(player: int, is_free: bool, names: Names) -> str:
    text = _("%s: somebody else now plays this army.")
    if is_free:
        text = _("%s: nobody holds this seat now, so an organiser moves for it.")
    return text % names.player(player)


def _dropped(work: Work) -> str:
    return {
        "orders": _("A rewind has dropped your standing orders."),
        "draft_list": _("A rewind has dropped your draft list."),
        "covert_plan": _("A rewind has dropped your covert plan."),
        "army": _("A rewind has dropped the army that you had picked."),
        "time_off": _("A rewind has dropped the time off that you had announced."),
    }[work]


def _report_to_confirm(fact: facts.ReportToConfirm, names: Names) -> Worded:
    said = (fact.result, fact.forfeit, fact.lineup, fact.winner, fact.major, fact.victory_points)
    report = word_event(events.Reported(fact.by, fact.battle, fact.sides, *said), names)
    if not fact.lineup:
        ask = _("Confirm it or dispute it. If you do neither, it stands when the phase closes.")
        return Worded(_("A report to confirm"), f"{report} {ask}")
    game = word_event(events.GameRecorded(fact.battle, fact.lineup), names)
    ask = _("Confirm it or dispute it. If nobody does, it stands in the end.")
    return Worded(_("A game to confirm"), f"{game} {report} {ask}")


def _fought(battle: facts.Fought, names: Names) -> str:
    sides = battle.lineup or battle.sides
    result = word_result(battle.result, battle.manner, sides, names, battle.winner, battle.major)
    return _("Your battle’s result: %(result)s.") % {"result": result}


def _battle_ahead(fact: facts.BattleAhead, names: Names) -> Worded:
    title, text = _("A battle to fight"), _("Arrange your game against %(player)s.")
    if fact.prepare:
        title, text = _("A battle to prepare"), _("Prepare your army to face %(player)s.")
    text %= {"player": names.player(fact.opponent)}
    if fact.until:
        text += " " + _("The result is due by %(at)s.") % {"at": names.moment(fact.until)}
    return Worded(title, text)


def _outcome(fact: facts.TurnOutcome, names: Names) -> str:
    said = [_("You missed this turn.")] if fact.missed else []
    said += [_fought(battle, names) for battle in fact.battles]
    if fact.gained:
        said.append(_("You took %(sectors)s.") % {"sectors": names.sectors(fact.gained)})
    if fact.lost:
        lost = _("You lost %(sectors)s.")
        if fact.wiped_out:
            lost = _("You lost %(sectors)s, the last of your land.")
        said.append(lost % {"sectors": names.sectors(fact.lost)})
    if fact.sectors is not None and not fact.wiped_out:
        held = ngettext("You hold %(count)s sector.", "You hold %(count)s sectors.", fact.sectors)
        said.append(held % {"count": fact.sectors})
    if fact.dormant:
        said.append(_("Your army is now dormant. You can return from the campaign’s page."))
    elif fact.wiped_out:
        said.append(_("You are still in the campaign."))
    return " ".join(said) or _("You fought no battle.")
