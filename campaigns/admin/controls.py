"""The things that the admin can do to a campaign, and when each is on offer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules.moves import AdvanceSeason, ClosePhase, Pause, Phase, Resume
from campaigns.rules.phases import TIMED, UNDER_WAY
from campaigns.selectors import forecasts
from campaigns.selectors.situation import Situation, options_of

DELETE = "delete"


@dataclass(frozen=True)
class Control:
    name: str
    label: StrOrPromise
    confirmation: StrOrPromise
    forecast: Callable[[Situation], Iterator[str]]
    # None for the owner's own controls, which are no moves of the game.
    move: type[AdvanceSeason | ClosePhase | Pause | Resume] | None = None
    phases: tuple[Phase, ...] = UNDER_WAY

    def is_offered(self, campaign: Campaign) -> bool:
        """Only decides what to show. The service judges the move itself."""
        if self.move is None:
            return self.name == DELETE or not is_own(campaign)
        paused = campaign.paused_at is not None
        return (
            is_own(campaign) and campaign.phase in self.phases and paused == (self.move is Resume)
        )

    def worded_for(self, *campaigns: Campaign) -> "Control":
        """In open play a turn has no phases, so closing ends the turn."""
        if self.move is ClosePhase and all(campaign.in_open_turn for campaign in campaigns):
            return replace(self, label=_("End the turn"), confirmation=_("Yes, end the turn"))
        return self

    def url(self, *campaigns: Campaign) -> str:
        query = urlencode({"campaign": [campaign.pk for campaign in campaigns]}, doseq=True)
        return f"{reverse('admin:campaigns_campaign_confirm', args=[self.name])}?{query}"


CONTROLS = {
    control.name: control
    for control in (
        Control(
            "advance_season",
            _("Advance the season"),
            _("Yes, advance the season"),
            forecasts.advancing,
            AdvanceSeason,
            (Phase.SEASON_BREAK,),
        ),
        Control(
            "close_phase",
            _("Close the phase"),
            _("Yes, close the phase"),
            forecasts.closing,
            ClosePhase,
            TIMED,
        ),
        Control("pause", _("Pause"), _("Yes, pause"), forecasts.pausing, Pause),
        Control("resume", _("Resume"), _("Yes, resume"), forecasts.resuming, Resume),
        Control(
            "take_over",
            _("Make me an organiser"),
            _("Yes, make me an organiser"),
            forecasts.taking_over,
        ),
        Control(DELETE, _("Delete"), _("Yes, delete for good"), forecasts.erasing),
    )
}


def campaigns_for(account: User) -> QuerySet[Campaign]:
    """An organiser's own. The site's owner sees every one, but reads the others only."""
    organises = Campaign.organisers.through.objects.filter(
        campaign=OuterRef("pk"), user_id=account.pk
    )
    campaigns = Campaign.objects.annotate(is_own=Exists(organises))
    return campaigns if account.is_superuser else campaigns.filter(is_own=True)


def is_own(campaign: Campaign) -> bool:
    """For a campaign that came from `campaigns_for`."""
    return bool(getattr(campaign, "is_own", False))


def offered(campaign: Campaign) -> list[Control]:
    """Deleting is kept apart from these everyday buttons."""
    everyday = (control for control in CONTROLS.values() if control.name != DELETE)
    return [c.worded_for(campaign) for c in everyday if c.is_offered(campaign)]


def word_stage(campaign: Campaign) -> str:
    phase = campaign.stage
    if campaign.phase in (Phase.LOBBY, Phase.FINISHED):
        return phase
    options = options_of(campaign)
    if campaign.is_series:
        stage = gettext("Series, battle %(turn)s of %(turns)s")
    elif campaign.phase == Phase.SEASON_BREAK:
        stage = gettext("%(phase)s, after season %(season)s of %(seasons)s")
    else:
        stage = gettext("%(phase)s, turn %(turn)s, season %(season)s of %(seasons)s")
    stage %= {
        "phase": phase,
        "turn": campaign.turn,
        "turns": options.turns,
        "season": options.season_of(campaign.turn),
        "seasons": options.seasons,
    }
    return gettext("%s (paused)") % stage if campaign.paused_at else stage
