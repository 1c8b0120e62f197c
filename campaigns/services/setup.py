"""Creating a campaign, and changing how it is set up."""

import dataclasses
import hashlib
import secrets
from datetime import datetime

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify
from msgspec import UNSET
from msgspec.structs import asdict, replace

from accounts.models import User
from atlas.models import Picture
from atlas.pictures import drop_unused_pictures
from campaigns.models import CallUp, Campaign, CampaignMap, Player, Sector
from campaigns.rules import counters, events
from campaigns.rules.calendar import same_slot
from campaigns.rules.engine import Outcome
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.options import checked as checked_options
from campaigns.rules.own_sites import check_none_in_use_is_lost, with_kinds_of
from campaigns.rules.schedule import ScheduleSpec, check_time_zone, read_schedule
from campaigns.rules.state import State
from campaigns.selectors.situation import Situation, load, options_of, schedule_of
from campaigns.services import seats
from campaigns.services.call_ups import call_up
from campaigns.services.change import Change, changing
from campaigns.services.specs import (
    Holding,
    NewCampaign,
    NewSeries,
    Position,
    SettingsChanges,
    StartingSeat,
    given,
)
from mapgraph.native import Map, carrying, checked
from mapgraph.standard_sites import STARTING_SITE
from missions.models import Table
from rulekit.refusal import Forbidden, Malformed, Refusal

DEFAULT_CAPACITY = 8
RESERVED_SLUGS = {"new"}


def create_campaign(
    account: User, spec: NewCampaign, now: datetime | None = None, picture: Picture | None = None
) -> Campaign:
    """Raises `MapError` for a map that cannot be used."""
    if not account.may_organise:
        raise Forbidden("may_not_create")
    chart = spec.map if picture else replace(spec.map, backdrop=UNSET)
    options = checked_options(with_kinds_of(chart, spec.options))
    chart = checked(carrying(chart, options.site_kinds))
    if spec.options.series:
        raise Malformed("series_has_no_map")
    return store_campaign(account, replace(spec, map=chart, options=options), now, picture)


def create_series(account: User, spec: NewSeries, now: datetime | None = None) -> Campaign:
    """Any account may, and becomes its organiser."""
    options = Options(
        seasons=1,
        turns_per_season=len(spec.battles),
        series=spec.battles,
        setting=spec.setting,
        counters=spec.counters,
        **{name: getattr(spec, name) for name in ("attrition", "dice", "baggage", "factions")},
    )
    shared = {
        n: getattr(spec, n)
        for n in NewSeries.__struct_fields__
        if n in NewCampaign.__struct_fields__
    }
    shared["players"] = [StartingSeat(**asdict(seat)) for seat in spec.players]
    return store_campaign(
        account, NewCampaign(map=Map(sectors=[]), capacity=2, options=options, **shared), now
    )


def store_campaign(
    account: User, spec: NewCampaign, now: datetime | None, picture: Picture | None = None
) -> Campaign:
    chart = spec.map
    document = msgspec.json.encode(chart)
    now = now or timezone.now()
    campaign = Campaign(
        name=spec.name.strip(),
        description=spec.description,
        visibility=spec.visibility,
        capacity=spec.capacity or max(len(spec.players), DEFAULT_CAPACITY),
        options=msgspec.to_builtins(spec.options),
        map_digest=hashlib.sha256(document).hexdigest() if chart.sectors else "",
        created_at=now,
        by_site_organiser=account.may_organise,
    )
    _set_schedule(campaign, spec.schedule, spec.time_zone)
    if len(spec.players) > campaign.capacity:
        raise Malformed("capacity_too_low", count=len(spec.players))
    players: list[Player] = []
    for seat in spec.players:
        try:
            players.append(seats.new_seat(campaign, players, seat))
        except Refusal as refusal:
            # With no campaign yet, a clash is a fault of the request, not of the position.
            raise Malformed(refusal.code, **refusal.params) from None
    with transaction.atomic():
        save_with_free_slug(campaign)
        campaign.organisers.add(account)
        CampaignMap.objects.create(
            campaign=campaign,
            digest=campaign.map_digest,
            document=document.decode(),
            picture=picture,
        )
        Sector.objects.bulk_create(
            Sector(campaign=campaign, key=s.id, site=s.site or "") for s in chart.sectors
        )
        Player.objects.bulk_create(players)
        change = Change(load(campaign), account, now)
        call_up(change, CallUp.Role.PLAYER, (player.account_id for player in players))
        holdings = [
            Holding(p.number, s.sectors) for p, s in zip(players, spec.players, strict=True)
        ]
        state = with_position(change.situation, Position(holdings))
        change.commit(Outcome(state, [events.Created()]), "set_up", by_organiser=True)
    return campaign


def save_with_free_slug(campaign: Campaign, wanted: str = "") -> None:
    stem = slugify(wanted or campaign.name)[: 70 if wanted else 60].strip("-_") or "campaign"
    campaign.slug = stem
    if stem not in RESERVED_SLUGS:
        try:
            with transaction.atomic():
                campaign.save()
        except IntegrityError:
            pass
        else:
            return
    campaign.slug = f"{stem}-{secrets.token_hex(4)}"
    campaign.save()


def _set_schedule(campaign: Campaign, spec: ScheduleSpec | None, time_zone: str) -> None:
    read_schedule(spec, campaign.is_open_play)
    campaign.schedule = msgspec.to_builtins(spec or ScheduleSpec())
    campaign.time_zone = (spec and spec.time_zone) or time_zone
    check_time_zone(campaign.time_zone)


def change_settings(campaign: Campaign, account: User, changes: SettingsChanges) -> None:
    """A new schedule applies from the next phase. The rules are fixed once play starts."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        campaign, situation = change.campaign, change.situation
        state, before = situation.state, dict(vars(campaign))
        for name, value in given(changes).items():
            if name not in ("options", "schedule"):
                setattr(campaign, name, value)
        campaign.name = campaign.name.strip()
        check_time_zone(campaign.time_zone)
        if campaign.capacity < len(situation.players):
            raise Refusal("capacity_too_low", count=len(situation.players))
        if campaign.is_series and campaign.capacity != 2:
            raise Refusal("series_is_for_two")
        options = was = situation.setup.options
        if (
            changes.options is not UNSET
            and (options := checked_options(changes.options, was)) != was
        ):
            _check_options(campaign, options, state)
            check_none_in_use_is_lost(situation.game, options)
            campaign.options = msgspec.to_builtins(options)
            game = Game(situation.setup, state, change.now)
            counters.remove_missing(game, options)
            state = game.state()
            situation = dataclasses.replace(situation, state=state)
        schedule = schedule_of(campaign) if changes.schedule is UNSET else changes.schedule
        if (changes.schedule is not UNSET or options.play != was.play) and read_schedule(
            schedule, campaign.is_open_play
        ) != situation.setup.schedule:
            _set_schedule(campaign, schedule, campaign.time_zone)
            state = on_schedule(situation, options, schedule).state
        campaign.time_zone = campaign.schedule.get("time_zone", campaign.time_zone)
        if vars(campaign) != before:
            outcome = Outcome(state, [events.SetUpChanged("settings")])
            change.commit(outcome, "set_up", by_organiser=True)


def _check_options(campaign: Campaign, options: Options, state: State) -> None:
    if campaign.phase != Phase.LOBBY:
        raise Refusal("rules_fixed")
    if campaign.turn > options.turns:
        raise Refusal("turn_past_the_end", turn=campaign.turn, turns=options.turns)
    one_season = (options.seasons, options.turns) == (1, len(options.series))
    if campaign.is_series != bool(options.series) or (
        options.series and not (one_season and options.attrition != "off")
    ):
        raise Malformed("series_shape")
    was = options_of(campaign)
    resized = any(
        getattr(was, n) != getattr(options, n)
        for n in ("army_points", "turns_per_season", "series")
    )
    if resized and any(roster.frozen for roster in state.rosters.values()):
        raise Refusal("lists_already_frozen")


def on_schedule(situation: Situation, options: Options, spec: ScheduleSpec | None) -> Situation:
    """The campaign as these settings would leave it. The open turn keeps its week."""
    schedule, state = read_schedule(spec, options.play == "open"), situation.state
    slot = same_slot(situation.setup.schedule, schedule, state.clock.slot)
    return dataclasses.replace(
        situation,
        setup=dataclasses.replace(situation.setup, options=options, schedule=schedule),
        state=replace(state, clock=replace(state.clock, slot=slot)),
    )


def set_position(campaign: Campaign, account: User, position: Position) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        change.situation.game.require_phase(Phase.LOBBY)
        state = with_position(change.situation, position)
        if state != change.situation.state:
            outcome = Outcome(state, [events.SetUpChanged("position")])
            change.commit(outcome, "set_up", by_organiser=True)


def require_land_for_turn(position: Position) -> None:
    """For a position that somebody entered: with no sector held, its turn would be dropped."""
    if position.turn > 1 and not any(holding.sectors for holding in position.holdings):
        raise Malformed("turn_without_land")


def with_position(situation: Situation, position: Position) -> State:
    state, setup = situation.state, situation.setup
    owners: dict[str, int] = {}
    tallied = {number: replace(seat, played=0, won=0) for number, seat in state.seats.items()}
    for holding in position.holdings:
        if holding.player not in tallied:
            raise Malformed("unknown_player", number=holding.player)
        if holding.won > holding.played:
            raise Malformed("won_over_played", player=holding.player)
        seat = tallied[holding.player]
        tallied[seat.id] = replace(seat, played=holding.played, won=holding.won)
        for sector in holding.sectors:
            if owners.setdefault(sector, seat.id) != seat.id:
                raise Malformed("sector_held_twice", sector=sector)
    for sector in (*owners, *position.bastions):
        if sector not in setup.board:
            raise Malformed("unknown_sector", sector=sector)
    if position.turn > setup.options.turns:
        raise Malformed("turn_past_the_end", turn=position.turn, turns=setup.options.turns)
    sites = {sector.id: sector.site for sector in situation.map.native.sectors if sector.site}
    for sector in position.bastions:
        if sites.setdefault(sector, STARTING_SITE) != STARTING_SITE:
            raise Malformed("site_taken", sector=sector)
    progress = replace(state.progress, turn=position.turn if owners else 1)
    return replace(state, owners=owners, sites=sites, seats=tallied, progress=progress)


def delete_campaign(campaign: Campaign, account: User) -> None:
    """Only before the start: after it, the campaign is its players' history too."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        if change.campaign.phase != Phase.LOBBY:
            raise Refusal("already_started")
        change.campaign.delete()


@transaction.atomic
def delete_as_owner(campaign: Campaign, account: User) -> None:
    """At any stage. Nothing is loaded or settled first, so even a damaged campaign can go."""
    if not account.is_superuser:
        raise Forbidden("owner_only")
    for locked in Campaign.objects.select_for_update().filter(pk=campaign.pk):
        locked.delete()
        sheets = campaign.get_absolute_url()
        Table.objects.filter(battle_sheet__startswith=sheets).only("pk").delete()
        drop_unused_pictures()
