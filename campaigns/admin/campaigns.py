from functools import partial
from typing import Any, cast

import msgspec
from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.admin import controls
from campaigns.admin.confirm import confirm
from campaigns.admin.controls import CONTROLS, DELETE, Control
from campaigns.models import Campaign, Player, Visibility
from campaigns.services import setup
from campaigns.services.specs import SettingsChanges
from campaigns.wording.names import word_moment

EDITABLE = ("name", "description", "visibility")


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = EDITABLE
        widgets = {"description": forms.Textarea({"rows": 4, "class": "vLargeTextField"})}

    def clean(self) -> None:
        """Holds each field to the limits that the pages and the API do."""
        for name in set(EDITABLE) & set(self.cleaned_data):
            try:
                msgspec.convert({name: self.cleaned_data[name]}, SettingsChanges)
            except msgspec.ValidationError:
                self.add_error(name, _("This is too long, or holds a control character."))


class PlayerInline(admin.TabularInline):
    model = Player
    template = "admin/campaigns/campaign/players.html"
    # Listed one by one: a player's row also holds their standing orders.
    fields = readonly_fields = ("name", "held_by", "faction", "warlord", "team", "played", "won")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.select_related("account")

    @admin.display(description=_("account"))
    def held_by(self, player: Player) -> str:
        return player.account.username if player.account else str(_("no account"))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin):
    """Organisers have no model permissions: what they may do follows from what they organise."""

    form = SettingsForm
    inlines = [PlayerInline]
    view_on_site = False
    list_display = ("name", "stage", "closes", "buttons")
    list_filter = ("phase",)
    show_facets = admin.ShowFacets.NEVER
    search_fields = ("name",)
    ordering = ("-created_at",)
    readonly_fields = ("slug", "organisers", "capacity", "time_zone")
    fieldsets = (
        (None, {"fields": EDITABLE}),
        (
            _("Set-up"),
            {
                "fields": readonly_fields,
                "description": _("The schedule, seats and house rules are changed on the site."),
            },
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return controls.campaigns_for(cast(User, request.user)).order_by(*self.ordering)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the address filter on any column, and `seed__startswith` spells out the dice.
        return lookup == "phase__exact"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return controls.is_own(obj) if obj else self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request.user.may_organise

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        """The owner has a control for it. Django's own page would list every row."""
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(confirm)
        own = path("confirm/<slug:name>/", view, name="campaigns_campaign_confirm")
        return [own, *super().get_urls()]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            control.name: (partial(_ask_first, control), control.name, control.label)
            for control in CONTROLS.values()
            if control.move or cast(User, request.user).is_superuser
        }

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Campaigns"), **(extra_context or {})})

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return redirect("create_campaign")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        campaign = context["original"]
        context.update(
            title=campaign.name,
            subtitle=None,
            stage=self.stage(campaign),
            closes=self.closes(campaign),
            buttons=self.buttons(campaign),
            deletion=cast(User, request.user).is_superuser and CONTROLS[DELETE].url(campaign),
            on_site=controls.is_own(campaign) or campaign.visibility == Visibility.PUBLIC,
            show_save_and_add_another=False,
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        # Saving `obj` would write back a turn and a clock that may have moved since it was read.
        changes = SettingsChanges(**{name: form.cleaned_data[name] for name in form.changed_data})
        setup.change_settings(obj, cast(User, request.user), changes)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Players and organisers are only shown here."""

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> list[dict[str, dict[str, list[str]]]]:
        return super().construct_change_message(request, form, [], add)

    @admin.display(description=_("stage"), ordering="phase")
    def stage(self, campaign: Campaign) -> str:
        return controls.word_stage(campaign)

    @admin.display(description=_("phase closes"), ordering="deadline")
    def closes(self, campaign: Campaign) -> str | None:
        if campaign.deadline is None or campaign.paused_at:
            return None
        return word_moment(campaign.deadline, campaign.time_zone)

    @admin.display(description=_("controls"))
    def buttons(self, campaign: Campaign) -> str:
        return format_html_join(
            " ",
            '<a class="control control-{}" href="{}">{}</a>',
            ((c.name, c.url(campaign), c.label) for c in controls.offered(campaign)),
        )


def _ask_first(
    control: Control, model_admin: CampaignAdmin, request: HttpRequest, chosen: QuerySet[Campaign]
) -> HttpResponse:
    return redirect(control.url(*chosen))
