"""Why a notice is no longer true: what has happened since it was written."""

from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import Topic
from campaigns.models import Notice
from campaigns.notices import facts
from campaigns.notices.duties import still_stands
from campaigns.notices.facts import Fact
from campaigns.notices.wording import facts_of
from campaigns.rules import events
from campaigns.selectors.situation import Situation

Dated = facts.DateProposed | facts.DateAgreed | facts.DateOff
UNTOUCHED_BY_REWINDS = (
    facts.SeatChangedHands
    | facts.SeatLost
    | facts.LinkMade
    | facts.OpponentChanged
    | facts.LateClose
    | facts.SeatKept
)
# While a campaign is paused, players can do nothing that a notice asks.
SENT_WHILE_PAUSED = (Topic.OUTCOME, Topic.NEWS, Topic.ORGANISING)


class SecondThoughts:
    """For one campaign's notices, in a few queries however many they are."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    @cached_property
    def undone(self) -> set[int]:
        struck = self.situation.campaign.journal.filter(superseded=True)
        return set(struck.values_list("number", flat=True))

    @cached_property
    def rulings(self) -> list[tuple[int, int]]:
        """Each one's entry and battle."""
        made = self.situation.campaign.journal.filter(kind="rule", superseded=False)
        return [(n, events[0].get("battle")) for n, events in made.values_list("number", "events")]

    @cached_property
    def ruled_turns(self) -> dict[int, tuple[int, tuple[int, ...]]]:
        """By battle ruled on: its turn and its players."""
        ruled = [battle for _entry, battle in self.rulings]
        rows = self.situation.campaign.challenges.filter(number__in=ruled)
        return {row.number: (row.turn, tuple(row.players)) for row in rows}

    def still_to_send(self, notice: Notice) -> list[Fact]:
        """What is worth a mail, a push or a mention, to its reader as they now stand."""
        campaign, seat = self.situation.campaign, self.situation.players.get(notice.player or 0)
        plays = notice.is_parting or (seat is not None and seat.account_id == notice.account_id)
        organises = campaign.organisers.filter(pk=notice.account_id).exists
        return [
            fact
            for fact in facts_of(notice)
            if (organises() if fact.topic == Topic.ORGANISING else plays)
            and (not campaign.paused_at or fact.topic in SENT_WHILE_PAUSED)
            and self.is_worth_reading(notice, fact)
        ]

    def is_worth_reading(self, notice: Notice, fact: Fact) -> bool:
        stands = still_stands(fact, self.situation.game, notice.player)
        return stands and not self.why_false(notice, fact)

    def why_false(self, notice: Notice, fact: Fact) -> str:
        """Empty while it is true, even if nothing is left to do about it."""
        if isinstance(fact, Dated) and fact.battle in self.situation.state.battles:
            # A rewind leaves a date as it is, while its battle stands.
            return self._date(fact)
        if notice.entry in self.undone and not isinstance(fact, UNTOUCHED_BY_REWINDS):
            return _("A rewind has since undone this.")
        if isinstance(fact, facts.NewsFromOrganiser):
            is_up = notice.entry in self.situation.campaign.news
            return "" if is_up else _("This news has since been taken down.")
        later = [battle for entry, battle in self.rulings if entry > notice.entry]
        match fact:
            case facts.BattleOver() | facts.Ruled() if fact.battle in later:
                return _("An organiser has since amended this result.")
            case facts.TurnOutcome():
                fought = (self.ruled_turns.get(battle, (0, ())) for battle in later)
                if any(turn == fact.turn and notice.player in sides for turn, sides in fought):
                    return _("An organiser has since amended this result.")
            case facts.TitleChanged(change=events.TitleGiven(player=player, title=title)):
                seat = self.situation.state.seats.get(player)
                if seat and title not in seat.titles:
                    return _("This title has since been taken back.")
            case facts.CampaignOver() if fact.winners != self.situation.state.progress.winners:
                return _("The final standings have since been corrected.")
        return ""

    def _date(self, fact: Dated) -> str:
        battle = self.situation.state.battles[fact.battle]
        was_fought = battle.status not in ("open", "carried") and not battle.was_called_off
        if isinstance(fact, facts.DateOff) or was_fought:
            return ""
        date = self.situation.battle_dates.get(fact.battle)
        proposed = date and isinstance(fact, facts.DateProposed) and date.proposed
        if date and fact.at in (date.agreed, proposed):
            return ""
        return _("This date no longer stands.")

    def has_moved(self, notice: Notice, fact: Fact) -> bool:
        """Whether the time that it gives for something still to do is no longer the deadline."""
        until, clock = getattr(fact, "until", None), self.situation.state.clock
        differs = until and until not in (clock.deadline, clock.go_deadline)
        return bool(differs) and self.is_worth_reading(notice, fact)
