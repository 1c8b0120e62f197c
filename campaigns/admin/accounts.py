"""Accounts, for the site's owner. It lives here because deleting one vacates its seats."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserCreationForm
from django.db.models import Count
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import account_mail
from accounts.models import User
from campaigns.features.account_deletion import service as departure
from campaigns.models import Campaign
from web.links import shareable


class PasswordForm(AdminPasswordChangeForm):
    """Without Django's switch for turning the password off, which could lock the owner out."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)


@admin.register(User)
class AccountAdmin(UserAdmin):
    add_form = UserCreationForm
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "is_organiser")}),)
    change_password_form = PasswordForm
    change_user_password_template = "admin/accounts/user/password.html"
    fieldsets = ((None, {"fields": ("username", "is_organiser", "is_active", "last_login")}),)
    filter_horizontal = ()
    list_display = ("username", "is_organiser", "is_owner", "is_active", "last_login")
    list_filter = ("is_organiser", "is_active")
    search_fields = ("username",)
    # Django's bulk delete would skip `delete_model`, and so leave the seats unvacated.
    actions = None

    @admin.display(description=_("owner"), boolean=True, ordering="is_superuser")
    def is_owner(self, account: User) -> bool:
        return account.is_superuser

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        if obj is None:
            return ()
        return ("username", "last_login", *(["is_active"] if obj == request.user else []))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if (account := context["original"]) and account.is_active:
            context["reset_link"] = shareable(request, account_mail.reset_path(account))
        return super().render_change_form(request, context, *args, **kwargs)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser and obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """What follows from deleting, in place of Django's list of rows."""
        (account,) = objs
        seat = _("%(army)s will stay in %(campaign)s, as a seat with no account.")
        orphan = _("%s is left with no organiser. You can make yourself one.")
        alone = Campaign.objects.annotate(count=Count("organisers")).filter(
            count=1, pk__in=account.organised.values("pk")
        )
        consequences = [
            _("They can no longer log in, and their API tokens stop working."),
            *(
                seat % {"army": player.name, "campaign": player.campaign}
                for player in account.seats.select_related("campaign").order_by("campaign")
            ),
            *(orphan % campaign for campaign in alone.order_by("pk")),
        ]
        return consequences, {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        departure.erase(obj)
