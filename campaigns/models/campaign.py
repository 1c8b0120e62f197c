from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import new_token
from campaigns.models.named import Named
from campaigns.rules.moves import Phase

PHASE_NAMES = {
    Phase.LOBBY: _("Gathering players"),
    Phase.DEPLOYMENT: _("Deployment"),
    Phase.CONQUEST: _("Conquest phase"),
    Phase.COMBAT: _("Combat phase"),
    Phase.SEASON_BREAK: _("Season break"),
    Phase.FINISHED: _("Finished"),
}


def phase_name(phase: str) -> str:
    return str(PHASE_NAMES[Phase(phase)])


class Visibility(models.TextChoices):
    MEMBERS = "members", _("Members only")
    PUBLIC = "public", _("Anyone")


# Starts the slug of a campaign that is still being imported. No address can hold it.
ARRIVING = "~"


class Whole(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().exclude(slug__startswith=ARRIVING)


class Campaign(Named):
    """Its row is also the lock that every change takes."""

    slug = models.SlugField(_("address"), max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("introduction"), blank=True)
    visibility = models.CharField(
        _("who can read it"), max_length=10, choices=Visibility, default=Visibility.MEMBERS
    )
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="organised", verbose_name=_("organisers")
    )
    capacity = models.PositiveIntegerField(_("number of players"))
    time_zone = models.CharField(_("time zone"), max_length=60, default="UTC")
    options = models.JSONField(default=dict)
    schedule = models.JSONField(default=dict)
    # A `rules.storyline.Season` for each season. Those not yet opened are secret.
    story = models.JSONField(default=list)
    # What secret moves have changed since the newest entry: undoing a rewind must keep it.
    secret_restore = models.JSONField(default=dict)
    mission_pool = models.JSONField(default=dict)
    # Blank in a series.
    map_digest = models.CharField(max_length=64, blank=True)
    invitation = models.CharField(max_length=40, unique=True, default=new_token)
    seed = models.CharField(max_length=40, default=new_token)
    created_at = models.DateTimeField(_("created"))
    # Any account can make a series, so the front page lists only these.
    by_site_organiser = models.BooleanField(default=True)
    seats_issued = models.PositiveIntegerField(default=0)
    # The numbers of the journal's entries whose news is still up.
    news = models.JSONField(default=list)
    # The campaign that this one was made from. The flag spares all others a query for sequels.
    prequel = models.ForeignKey("self", models.SET_NULL, null=True, related_name="sequels")
    has_had_sequel = models.BooleanField(default=False)
    # The number of the newest journal entry.
    version = models.PositiveIntegerField(default=0)

    # The fields of `rules.state.Progress`.
    phase = models.CharField(
        _("phase"),
        max_length=20,
        choices=[(phase.value, name) for phase, name in PHASE_NAMES.items()],
        default=Phase.LOBBY.value,
    )
    turn = models.PositiveIntegerField(_("turn"), default=1)
    order = models.JSONField(default=list)
    to_move = models.PositiveIntegerField(null=True)
    picks_made = models.PositiveIntegerField(default=0)
    acted = models.JSONField(default=list)
    overtaken = models.JSONField(default=list)
    battles_declared = models.PositiveIntegerField(default=0)
    winners = models.JSONField(default=list)
    excused = models.BooleanField(default=False)
    seasons_opened = models.PositiveIntegerField(default=0)
    hidden = models.JSONField(default=list)
    flipped_borders = models.JSONField(default=list)
    artefacts = models.JSONField(default=list)
    ready = models.JSONField(default=list)
    unready = models.JSONField(default=list)

    # The fields of `rules.state.Clock`.
    deadline = models.DateTimeField(_("deadline"), null=True)
    go_deadline = models.DateTimeField(null=True)
    defaults_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(_("paused since"), null=True)
    slot = models.PositiveIntegerField(null=True)
    held_for_dispute = models.BooleanField(default=False)
    short_handed = models.BooleanField(default=False)

    # When to warn of the deadline; null once that is done.
    remind_at = models.DateTimeField(null=True)
    # When an organiser last reminded those who are awaited.
    reminded_at = models.DateTimeField(null=True)
    # When the sweep next owes this campaign something.
    wake_at = models.DateTimeField(null=True, db_index=True)

    objects = Whole()

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def is_series(self) -> bool:
        return not self.map_digest

    @property
    def is_mapless(self) -> bool:
        """It has a list of territories, where a series has no land at all."""
        return bool(self.options.get("adjacency") == "none")

    @property
    def is_open_play(self) -> bool:
        return bool(self.options.get("play") == "open")

    @property
    def in_open_turn(self) -> bool:
        return self.is_open_play and self.phase == Phase.COMBAT

    @property
    def has_team_land(self) -> bool:
        return bool(self.options.get("land") == "teams")

    @property
    def teams_are_fixed(self) -> bool:
        return self.has_team_land and self.phase != Phase.LOBBY

    @property
    def stage(self) -> str:
        """The phase by name. In open play a turn has only one, which is no phase to its players."""
        return str(_("Open play")) if self.in_open_turn else phase_name(self.phase)


class CampaignMap(models.Model):
    """A campaign's own copy of its map, in the native format. Never changed, so safe to cache."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    digest = models.CharField(max_length=64, db_index=True)
    document = models.TextField()
    picture = models.ForeignKey(
        "atlas.Picture", models.PROTECT, null=True, related_name="campaign_maps"
    )

    def __str__(self) -> str:
        return self.digest


class Sector(models.Model):
    """What play changes about a sector. Players go by their number in the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sectors", db_index=False)
    key = models.CharField(max_length=40)
    owner = models.PositiveIntegerField(null=True)
    reserved_by = models.PositiveIntegerField(null=True)
    site = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_sector_a_key")]

    def __str__(self) -> str:
        return self.key
