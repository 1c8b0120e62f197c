from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign
from campaigns.models.named import Named


class Player(Named):
    """A seat in a campaign. It outlives the account that holds it, and needs none."""

    NAMES = ("name", "faction", "warlord", "team")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players", db_index=False)
    number = models.PositiveIntegerField(_("number"))
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="seats",
        verbose_name=_("account"),
    )
    # Secret moves change no version, so their own player's ETag follows this instead.
    secret_moves = models.PositiveIntegerField(default=0)
    is_bot = models.BooleanField(default=False)
    # The personal link: its SHA-256, who made it, and how many browsers have opened it.
    link_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    link_by_organiser = models.BooleanField(default=False)
    link_openings = models.PositiveIntegerField(default=0)
    # A form sends this back, so that an old page cannot end a newer link or revive its own.
    links_made = models.PositiveIntegerField(default=0)
    name = models.CharField(_("army name"), max_length=80)
    faction = models.CharField(_("faction"), max_length=80, blank=True)
    colour = models.CharField(max_length=20)
    emblem = models.CharField(max_length=20)
    warlord = models.CharField(_("warlord"), max_length=80, blank=True)
    story = models.TextField(blank=True)

    # The fields of `rules.state.Seat`.
    team = models.CharField(_("team"), max_length=80, blank=True)
    alert = models.BooleanField(default=False)
    played = models.PositiveIntegerField(_("battles played"), default=0)
    won = models.PositiveIntegerField(_("battles won"), default=0)
    victory_points = models.IntegerField(default=0)
    first_pick = models.JSONField(default=list)
    awarded = models.IntegerField(default=0)
    dormant = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    misses = models.PositiveIntegerField(default=0)
    away = models.JSONField(default=list)
    last_go = models.PositiveIntegerField(default=0)
    unscored_played = models.PositiveIntegerField(default=0)
    unscored_won = models.PositiveIntegerField(default=0)
    counters = models.JSONField(default=dict)
    titles = models.JSONField(default=list)
    has_moved = models.BooleanField(default=False)
    plan = models.JSONField(default=list)
    lasting_choice = models.CharField(max_length=10, default="pass")

    # Not stored. Where teams own the land, a situation gives each seat its team's.
    team_colour = ""

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["campaign", "account"], name="one_seat_an_account"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_held_by_link(self) -> bool:
        """A card that nobody has opened leaves the seat to the organisers."""
        return self.account_id is None and self.link_openings > 0

    @property
    def is_held(self) -> bool:
        """Whether it has a player of its own, who alone may see its secrets."""
        return self.account_id is not None or self.is_held_by_link

    @property
    def shown_colour(self) -> str:
        return self.team_colour or self.colour
