"""A new campaign, set up as an earlier one was."""

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from accounts.models import User
from campaigns.models import CallUp, Campaign, Player
from campaigns.notices.facts import SeatKept
from campaigns.notices.outbox import tell
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.schedule import ScheduleSpec
from campaigns.rules.storyline import Season, revealed_by
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.situation import Situation, load, schedule_of
from campaigns.services.call_ups import call_up
from campaigns.services.change import Change, changing
from campaigns.services.hiding import with_hidden
from campaigns.services.setup import store_campaign
from campaigns.services.specs import Army, NewCampaign
from rulekit.refusal import Forbidden
from rulekit.text import Label, Name


class NewSequel(Struct, frozen=True, forbid_unknown_fields=True):
    """With no `schedule`, durations are kept, and a calendar gives way to no deadlines."""

    name: Name
    keep_players: bool = False
    schedule: ScheduleSpec | UnsetType | None = UNSET
    time_zone: Label | UnsetType = UNSET


def make_sequel(campaign: Campaign, account: User, spec: NewSequel) -> Campaign:
    """The caller is its one organiser. The earlier campaign gets no journal entry."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        prequel, old = change.campaign, change.situation
        if not (account.may_organise or prequel.is_series):
            raise Forbidden("may_not_create")
        picture = prequel.maps.filter(digest=prequel.map_digest)[0].picture
        sequel = store_campaign(account, _settings(old, spec), change.now, picture)
        sequel.prequel, sequel.mission_pool = prequel, prequel.mission_pool
        sequel.story = msgspec.to_builtins(_storyline(old))
        players = _seats(old, sequel) if spec.keep_players else []
        sequel.seats_issued = len(players)
        sequel.save()
        Player.objects.bulk_create(players)
        _open(Change(load(sequel), account, change.now), prequel)
        prequel.has_had_sequel = True
        prequel.save(update_fields=["has_had_sequel"])
        return sequel


def _settings(old: Situation, spec: NewSequel) -> NewCampaign:
    prequel, was = old.campaign, schedule_of(old.campaign)
    return NewCampaign(
        name=spec.name,
        map=loaded_map(prequel.map_digest).native,
        description=prequel.description,
        visibility="public" if prequel.visibility == "public" else "members",
        capacity=prequel.capacity,
        options=old.setup.options,
        schedule=ScheduleSpec(was.conquest, was.combat)
        if spec.schedule is UNSET
        else spec.schedule,
        time_zone=spec.time_zone or prequel.time_zone,
    )


def _storyline(old: Situation) -> list[Season]:
    """Seasons past the last hide no land, which could then never be revealed."""
    played = old.setup.options.seasons
    return [s if n < played else replace(s, reveal=()) for n, s in enumerate(old.setup.story)]


def _seats(old: Situation, sequel: Campaign) -> list[Player]:
    return [
        Player(
            campaign=sequel,
            number=number,
            account=player.account if player.account and player.account.is_active else None,
            **{name: getattr(player, name) for name in (*Army.__struct_fields__, "team", "is_bot")},
        )
        for number, player in enumerate(old.with_accounts(), 1)
    ]


def _open(change: Change, prequel: Campaign) -> None:
    new, whole = change.situation, loaded_map(change.campaign.map_digest)
    call_up(change, CallUp.Role.PLAYER, (player.account_id for player in new.players.values()))
    hidden = revealed_by(new.setup.story)
    happened: list[events.Event] = [events.SetUpChanged("map")] if hidden else []
    happened += [events.SeatChanged(n, player.name, "added") for n, player in new.players.items()]
    if happened:
        outcome = Outcome(with_hidden(new.state, whole, hidden), happened)
        change.commit(outcome, "set_up", by_organiser=True)
    others = new.players.keys() - {change.viewer().number}
    tell(change.situation, sorted(others), SeatKept(prequel.name), change.now)
