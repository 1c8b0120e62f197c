from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from campaigns.models import JournalEntry
from campaigns.rules import events
from campaigns.rules.events import Event
from campaigns.rules.state import Manner
from campaigns.wording.battles import with_points, word_result
from campaigns.wording.counters import word_change
from campaigns.wording.names import Names, listed
from campaigns.wording.options import option_name
from mapgraph.standard_sites import STARTING_SITE
from rulekit.text import gettext_noop, isolated

SETTLEMENTS = {
    "confirmation": gettext_noop("%(attacker)s against %(defender)s: %(result)s, confirmed."),
    "silence": gettext_noop(
        "%(attacker)s against %(defender)s: %(result)s, as nobody disputed it."
    ),
    "deadline": gettext_noop("%(attacker)s against %(defender)s: %(result)s."),
    "withdrawal": gettext_noop(
        "%(attacker)s against %(defender)s: %(result)s, after a withdrawal."
    ),
    "ruling": gettext_noop(
        "Ruling on %(attacker)s against %(defender)s: %(result)s. Reason: %(reason)s"
    ),
}


def word_author(entry: JournalEntry, actor: str | None) -> str:
    if entry.kind == "clock":
        return _("By the clock")
    if not entry.by_organiser:
        return ""
    if actor is None:
        return _("Entered by an organiser")
    return _("Entered by %(name)s, organiser") % {"name": actor}


def word_event(event: Event, names: Names) -> str:
    if isinstance(event, events.Prepared):
        return names.word(
            replace(event.news, params={**event.news.params, "side": names.player(event.player)})
        )
    template, params = _sentence(event, names)
    text = template % {**_named_fields(event, names), **params}
    chosen = getattr(event, "chosen", None)
    if chosen == "standing_order":
        return _("%(action)s (Standing order.)") % {"action": text}
    if chosen == "default":
        return _("%(action)s (Time ran out.)") % {"action": text}
    if chosen == "dealt":
        return _("%(action)s (Dealt.)") % {"action": text}
    if chosen == "paired":
        return _("%(action)s (Paired.)") % {"action": text}
    return text


def _named_fields(event: Event, names: Names) -> dict[str, object]:
    """The event's fields, with players and sectors by name."""
    params: dict[str, object] = {}
    for field in event.__struct_fields__:
        value = getattr(event, field)
        if field in ("player", "opponent", "loser", "ally"):
            value = names.player(value)
        elif field in ("sector", "source", "target", "bastion"):
            value = value and names.sector(value)
        elif field in ("name", "title") and isinstance(value, str):
            value = isolated(value)
        elif field == "sectors":
            value = names.sectors(value)
        elif field == "site":
            value = value and names.site(value)
        elif field == "options":
            value = listed(map(option_name, value))
        elif field == "turns":
            value = listed(map(str, value))
        elif field == "order":
            value = ", ".join(map(names.player, value))
        elif field in ("sides", "lineup") and value:
            params |= names.versus(value)
        params[field] = value
    return params


def _sentence(event: Event, names: Names) -> tuple[str, dict[str, object]]:
    match event:
        case events.Reported():
            manner: Manner = "forfeit" if event.forfeit else "played"
            return _("Reported by %(player)s: %(result)s."), {
                "result": _result(event, manner, names)
            }
        case events.Settled():
            return _settled(event), {"result": _result(event, event.manner, names)}
        case events.Finished(teams=teams) if teams:
            template = ngettext(
                "The campaign is over, and won by the team %(teams)s.",
                "The campaign is over. The victory is shared by the teams %(teams)s.",
                len(teams),
            )
            return template, {"teams": listed(map(isolated, teams))}
        case events.Deployed(bastion=str()):
            return (
                _("%(player)s deployed in %(sectors)s. %(site)s: %(bastion)s."),
                {"site": names.site(STARTING_SITE)},
            )
        case events.Finished():
            template = ngettext(
                "The campaign is over. %(winners)s won.",
                "The campaign is over. %(winners)s share the victory.",
                len(event.winners),
            )
            return template, {"winners": listed(map(names.player, event.winners))}
        case events.Challenged(source=None):
            return str(names.distant_attack.launched), {}
        case events.IncomePaid() | events.BattlePaid() | events.CounterAdjusted():
            return word_change(event, names)
        case events.TurnHeld():
            template = _("A dispute holds the turn for a ruling, until %(until)s at the latest.")
            return template, {"until": names.moment(event.until)}
        case events.BattleDated():
            template = {
                "propose": _("%(player)s proposed to play battle %(battle)s on %(at)s."),
                "accept": _("%(player)s agreed to play battle %(battle)s on %(at)s."),
                "drop": _("%(player)s dropped the proposal to play battle %(battle)s on %(at)s."),
                "cancel": _("%(player)s cancelled the date of battle %(battle)s, %(at)s."),
            }[event.step]
            return template, {"at": names.moment(event.at)}
        case events.DeadlineMoved():
            return _("The deadline moves to %(to)s."), {"to": names.moment(event.to)}
        case events.ClosedLate():
            template = _("This phase was due to close on %(due)s. The next gets its full time.")
            return template, {"due": names.moment(event.due)}
    return _plain(event), {}


def _result(event: events.Reported | events.Settled, manner: Manner, names: Names) -> str:
    sides = event.lineup or event.sides
    result = word_result(event.result, manner, sides, names, event.winner, event.major)
    return with_points(result, event.victory_points)


def _settled(event: events.Settled) -> str:
    if event.by == "ruling" and not event.reason:
        if event.own_battle:
            return _(
                "%(attacker)s against %(defender)s: %(result)s, entered by an organiser who "
                "fought it."
            )
        return _("%(attacker)s against %(defender)s: %(result)s.")
    if event.own_battle:
        return _(
            "Ruling on %(attacker)s against %(defender)s, by an organiser who fought it: "
            "%(result)s. Reason: %(reason)s"
        )
    return _(SETTLEMENTS.get(event.by, SETTLEMENTS["deadline"]))


def _plain(event: Event) -> str:
    """Sentences that need nothing but the event's own fields."""
    match event:
        case events.Created():
            return _("The campaign is created.")
        case events.SetUpChanged():
            return {
                "settings": _("The campaign’s settings are changed."),
                "position": _("The starting position is entered."),
                "teams": _("The teams are changed."),
                "map": _("The map is changed."),
                "missions": _("The pool of missions is changed."),
                "organisers": _("The list of organisers is changed."),
            }[event.part]
        case events.SeatChanged():
            return {
                "added": _("A seat is added for %(name)s."),
                "joined": _("%(name)s joined the campaign."),
                "claimed": _("A player takes command of %(name)s."),
                "edited": _("The details of %(name)s are changed."),
                "removed": _("%(name)s left the campaign."),
                "vacated": _("Nobody commands %(name)s any more."),
            }[event.change]
        case events.LinkChanged():
            return {
                "made": _(
                    "A new personal link is made for %(player)s. Unrevealed secrets are dropped."
                ),
                "opened": _("A device opened the personal link made for %(player)s."),
                "outgrown": _("An account replaces the personal link for %(player)s."),
            }[event.change]
        case events.DeploymentOpened():
            return _("Deployment begins. Order: %(order)s.")
        case events.ConquestOpened():
            return _("Turn %(turn)s begins. Order: %(order)s.")
        case events.CombatOpened(battles=0):
            return _("Conquest closes with no battle to fight.")
        case events.CombatOpened():
            return ngettext(
                "Conquest closes with %(battles)s battle.",
                "Conquest closes with %(battles)s battles.",
                event.battles,
            )
        case events.Deployed():
            return _("%(player)s deployed in %(sectors)s.")
        case events.Challenged():
            return _("%(player)s challenged %(opponent)s for %(target)s, from %(source)s.")
        case events.Annexed(reserved=True):
            return _("Sector %(sector)s is reserved for %(player)s.")
        case events.Annexed() | events.AnnexationEnded(granted=True):
            return _("%(player)s annexed %(sector)s.")
        case events.AnnexationEnded():
            return _("Sector %(sector)s is no longer reserved for %(player)s.")
        case events.Alerted():
            return _("%(player)s went on alert.")
        case events.AlertLost():
            return _("The alert is over for %(player)s.")
        case events.Passed():
            return _("%(player)s passed.")
        case events.GoRanOut():
            return _("%(player)s ran out of time, but can still act until conquest closes.")
        case events.ReportWithdrawn():
            return _("%(player)s withdrew the report.")
        case events.StoryTold():
            return _("%(player)s told the story of battle %(battle)s.")
        case events.ListAttached():
            return _("%(player)s attached a list to battle %(battle)s.")
        case events.ListRemoved():
            return _("%(player)s removed a list from battle %(battle)s.")
        case events.Disputed():
            return _("%(player)s disputed the report: %(reason)s")
        case events.DisputeLeftOpen():
            return _("%(attacker)s against %(defender)s stays in dispute, and changes nothing yet.")
        case events.Captured():
            return _("%(player)s took %(sector)s from %(loser)s.")
        case events.WipedOut():
            return _("No land is left to %(player)s.")
        case events.TurnEnded():
            return _("Turn %(turn)s ends.")
        case events.SeasonEnded():
            return _("Season %(season)s ends.")
        case events.SeasonOpened(title=title) if title:
            return _("Season %(season)s begins: %(title)s")
        case events.SeasonOpened():
            return _("Season %(season)s begins.")
        case events.ArmiesResized():
            return _("From now on, the size of an army in points is %(points)s, before support.")
        case events.SeriesBattleOpened():
            return _("Battle %(turn)s of the series is next.")
        case events.ListFrozen():
            return _("%(player)s froze a campaign list.")
        case events.CovertPlanDropped():
            return _("A correction erases the covert plan of %(player)s for battle %(battle)s.")
        case events.DefaultsTaken(battle=None):
            return _("Half the time has gone: strategic steps not done take their defaults.")
        case events.DefaultsTaken():
            return _("The strategic steps not done for battle %(battle)s take their defaults.")
        case events.LossesEntered(reason=""):
            return ngettext(
                "%(player)s counted %(casualties)s casualty in battle %(battle)s.",
                "%(player)s counted %(casualties)s casualties in battle %(battle)s.",
                event.casualties,
            )
        case events.LossesEntered():
            return _("The casualties of %(player)s in battle %(battle)s are corrected: %(reason)s")
        case events.Paused(short_handed=True):
            return _("The campaign pauses until it has two active players again.")
        case events.Paused():
            return _("The campaign is paused.")
        case events.Resumed():
            return _("The campaign resumes.")
    return _of_life_and_corrections(event)


def _of_life_and_corrections(event: Event) -> str:
    match event:
        case events.Aided():
            return _("%(player)s came to the aid of %(ally)s.")
        case events.CarryOverAsked(agree=True):
            return _("%(player)s asked to carry battle %(battle)s over to the next turn.")
        case events.CarryOverAsked():
            return _("%(player)s asked to fight battle %(battle)s this turn.")
        case events.CarriedOver():
            return _("%(attacker)s against %(defender)s is carried over to the next turn.")
        case events.TurnMissed():
            return _("%(player)s missed the turn (%(misses)s in a row).")
        case events.WentDormant(withdrew=True):
            return _("%(player)s withdrew from the campaign.")
        case events.WentDormant():
            return _("%(player)s became dormant.")
        case events.WentAway():
            return _("%(player)s will be away (turns: %(turns)s).")
        case events.Returned():
            return _("%(player)s came back.")
        case events.Revealed():
            return _("New land is revealed: %(sectors)s.")
        case events.SiteChanged(site=None):
            return _("%(sector)s no longer has a site.")
        case events.SiteChanged():
            return _("A new site in %(sector)s: %(site)s.")
        case events.ArtefactLies():
            return _("An artefact lies in %(sector)s: %(name)s.")
        case events.ArtefactTaken():
            return _("%(player)s took up %(name)s.")
        case events.Corrected():
            return _("Correction. Reason: %(reason)s")
        case events.Reassigned(player=None):
            return _("%(sector)s is now free.")
        case events.Reassigned():
            return _("%(sector)s goes to %(player)s.")
        case events.BorderChanged(exists=True):
            return _("%(sectors)s now share a border.")
        case events.BorderChanged():
            return _("%(sectors)s no longer share a border.")
        case events.Awarded():
            return _("Points for %(player)s: %(points)+d.")
        case events.OptionsChanged():
            return _("House rules changed: %(options)s.")
        case events.Rewound():
            return _("The campaign is rewound to entry %(to)s. Reason: %(reason)s")
    return _of_club_play(event)


def _of_club_play(event: Event) -> str:
    match event:
        case events.TurnOpened():
            return _("Turn %(turn)s begins.")
        case events.OrdersGiven(given=True):
            return _("Orders are in from %(player)s.")
        case events.OrdersGiven():
            return _("Orders are awaited again from %(player)s.")
        case events.Contested():
            return _("%(player)s and %(opponent)s both want %(target)s, and will fight for it.")
        case events.ContestWon():
            return _("The battle gives %(sector)s to %(player)s.")
        case events.FriendlyPaired():
            return _("%(attacker)s and %(defender)s are paired, with no sector at stake.")
        case events.CalledOff(player=None):
            return _("A new pairing voids the battle of %(attacker)s against %(defender)s.")
        case events.CalledOff():
            return _("The battle of %(attacker)s against %(defender)s is called off by %(player)s.")
        case events.GameRecorded():
            return _("A game is recorded: %(attacker)s against %(defender)s.")
        case events.ClaimsEarned():
            return ngettext(
                "There is %(count)s sector for %(player)s to claim.",
                "There are %(count)s sectors for %(player)s to claim.",
                event.count,
            )
        case events.Claimed(loser=None):
            return _("A claim gives %(sector)s to %(player)s.")
        case events.Claimed():
            return _("A claim takes %(sector)s from %(loser)s, and gives it to %(player)s.")
        case events.ClaimsLapsed():
            return ngettext(
                "%(count)s claim lapses for %(player)s.",
                "%(count)s claims lapse for %(player)s.",
                event.count,
            )
        case events.ClaimsTakenBack():
            return _("The claims of battle %(battle)s are taken back.")
    return _of_the_year(event)


def _of_the_year(event: Event) -> str:
    match event:
        case events.TitleGiven():
            return _("The title “%(title)s” goes to %(player)s.")
        case events.TitleTakenBack():
            return _("The title “%(title)s” is taken back from %(player)s.")
        case events.NewsPosted():
            return _("News: %(text)s")
        case events.NewsTakenDown():
            return _("The news of entry %(entry)s is taken down.")
    raise NotImplementedError(event)
