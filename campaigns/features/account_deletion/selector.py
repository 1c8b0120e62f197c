"""All that is stored about one person. Fields are listed, so that no secret comes along."""

from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.models import AttachedList, Photo, Player

FILE_NAME = "salient-account.json"
ACCOUNT = (
    "username first_name last_name email email_confirmed language time_zone muted unsubscribed "
    "site_url discord_id is_active is_organiser is_staff is_superuser date_joined last_login"
)
SEAT = (
    "number name faction colour emblem warlord story team alert played won victory_points "
    "first_pick awarded dormant withdrawn misses away counters titles plan lasting_choice"
)
# Each relation to an account: its section of the file, and the fields that go there.
RELATIONS = {
    "account.EmailAddress.user": ("mail_addresses", "email verified"),
    "accounts.Device.account": ("devices", "name added_at language muted failure"),
    "accounts.Letter.account": ("letters", "at kind address mailed_at mail_failure"),
    "accounts.User_groups.user": ("groups", "group__name"),
    "accounts.User_user_permissions.user": ("permissions", "permission__codename"),
    "admin.LogEntry.user": ("admin_actions", "action_time object_repr change_message"),
    "atlas.LibraryMap.owner": ("maps", "name changed_at document sketch picture__data"),
    "atlas.Upload.owner": ("map_uploads", "filename created_at choices source"),
    "campaigns.CalendarFeed.account": ("calendar_feeds", "language"),
    "campaigns.CallUp.account": ("call_ups", "campaign__slug role accepted"),
    "campaigns.CallUp.by": ("call_ups_made", "campaign__slug role"),
    "campaigns.Campaign_organisers.user": ("organises", "campaign__slug campaign__name"),
    "campaigns.Dismissal.account": ("news_dismissed", "campaign__slug entry"),
    "campaigns.Handover.made_by": ("seats_offered", "player__campaign__slug player__name"),
    "campaigns.JournalEntry.actor": ("journal", "campaign__slug number at kind turn phase player"),
    "campaigns.Notice.account": ("notices", "campaign__slug at facts is_read mailed_at"),
    "knox.AuthToken.user": ("api_tokens", "created expiry"),
    "missions.OwnMission.owner": ("missions", "slug document hidden"),
    "missions.Tournament.umpire": (
        "tournaments",
        "name details game shortlist options draw_day time_zone announced_at drawn_at",
    ),
}
SEATS = "campaigns.Player.account"


def personal_data(account: User) -> bytes:
    """As JSON, with pictures and uploads in base64."""
    data: dict[str, Any] = {
        "format": 1,
        "account": {name: getattr(account, name) for name in ACCOUNT.split()},
        "seats": [_seat(seat) for seat in account.seats.select_related("campaign").order_by("pk")],
    }
    for relation, (section, fields) in RELATIONS.items():
        model, _dot, field = relation.rpartition(".")
        data[section] = _rows(
            apps.get_model(model)._base_manager.filter(**{field: account}), fields
        )
    return msgspec.json.format(msgspec.json.encode(data))


def _rows(rows: QuerySet[Any], fields: str) -> list[dict[str, Any]]:
    return [
        {name.replace("__", "_"): value for name, value in row.items()}
        for row in rows.order_by("pk").values(*fields.split())
    ]


def _seat(seat: Player) -> dict[str, Any]:
    campaign, number = seat.campaign, seat.number
    own = {"battle__campaign": campaign, "player": number}
    battles = campaign.challenges
    return {
        "campaign": campaign.slug,
        **{name: getattr(seat, name) for name in SEAT.split()},
        "attacks": _rows(battles.filter(attacker=number), "number turn result attacker_story"),
        "defences": _rows(battles.filter(defender=number), "number turn result defender_story"),
        "recorded_games": [
            {"number": row.number, "turn": row.turn, "story": row.stories[number]}
            for row in battles.filter(kind="recorded")
            if number in row.players
        ],
        "lists": _rows(campaign.lists.filter(player=number), "season roster"),
        "preparations": _preparations(seat),
        "attached_lists": _rows(AttachedList.objects.filter(**own), "battle__number army"),
        "photos": _rows(Photo.objects.filter(**own), "battle__number caption data"),
    }


def _preparations(seat: Player) -> list[dict[str, Any]]:
    """A battle's row holds both sides' secrets, of which only this side's choices are taken."""
    engaged = seat.campaign.challenges.filter(Q(attacker=seat.number) | Q(defender=seat.number))
    found = []
    for battle in engaged.order_by("number"):
        if battle.preparations:
            own = battle.preparations[battle.defender == seat.number]
            choices = {name: own.get(name) for name in ("maintained", "plan", "army", "leader")}
            found.append({"battle": battle.number, **choices})
    return found
