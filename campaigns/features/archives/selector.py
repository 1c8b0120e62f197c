"""A campaign as one file, to keep or to take to another site."""

from collections import defaultdict

import msgspec
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns.features.archives import format as form
from campaigns.features.archives.format import Archive, Values
from campaigns.features.archives.secrecy import (
    ground,
    picked,
    public_battle,
    public_roster,
    public_seat,
    retraced,
)
from campaigns.models import AttachedList, BattleDate, Campaign, Challenge, Photo
from campaigns.rules.state import State
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.past import whole_state
from campaigns.selectors.situation import load
from missions.models.own import OwnMission
from rosters.readers.builders import BuilderList

MEDIA_TYPE = "application/octet-stream"


def file_name(campaign: Campaign) -> str:
    return f"{campaign.slug}.salient.json"


def export(campaign: Campaign) -> bytes:
    """Takes no lock, and starts again if a move lands meanwhile. Keys are sorted, because each
    database has an order of its own."""
    while True:
        campaign = get_object_or_404(Campaign, pk=campaign.pk)
        archive = _archive(campaign)
        if Campaign.objects.filter(pk=campaign.pk, version=campaign.version).exists():
            plain = msgspec.to_builtins(archive, str_keys=True)
            return msgspec.json.encode(plain, order="deterministic") + b"\n"


def missions_named(settings: form.Settings, battles: list[form.ArchivedBattle]) -> set[str]:
    return {
        *settings.mission_pool.missions,
        *(slug for season in settings.story for slug in season.missions),
        *(held.battle.mission for held in battles),
    }


def _archive(campaign: Campaign) -> Archive:
    situation = load(campaign)
    rows = list(Challenge.with_superseded.filter(campaign=campaign))
    state = whole_state(situation)
    settings = msgspec.convert(picked(campaign, form.Settings.__struct_fields__), form.Settings)
    settings = msgspec.structs.replace(settings, mission_pool=situation.setup.pool)
    journal, battles = _journal(campaign, state), _battles(campaign, rows, state)
    # A row that has only ever held a draft would show that somebody has begun one.
    once_frozen = {key for entry in journal for key in entry.restore.rosters}
    own = OwnMission.objects.filter(slug__in=missions_named(settings, battles))
    native = loaded_map(campaign.map_digest).native
    pictures = campaign.maps.filter(digest=campaign.map_digest)
    picture = pictures.values_list("picture__data", flat=True).first()
    return Archive(
        kind=form.KIND,
        format=form.FORMAT,
        campaign=settings,
        progress=state.progress,
        clock=state.clock,
        players=[
            form.ArchivedPlayer(
                form.Banner(**picked(player, form.Banner.__struct_fields__)),
                public_seat(state.seats[number]),
            )
            for number, player in situation.players.items()
        ],
        sectors={sector.id: ground(state, sector.id) for sector in native.sectors},
        battles=battles,
        lists=[
            form.ArchivedList(player, season, public_roster(roster))
            for (player, season), roster in sorted(state.rosters.items())
            if roster.frozen or f"{player}:{season}" in once_frozen
        ],
        missions={row.slug: row.draft() for row in own},
        journal=journal,
        map=None if campaign.is_series else native,
        picture=bytes(picture) if picture else None,
    )


def _journal(campaign: Campaign, state: State) -> list[form.ArchivedEntry]:
    rows = list(campaign.journal.filter(number__lte=campaign.version))
    steps = retraced(state, (row.restore for row in rows))
    listed = [name for name in form.ArchivedEntry.__struct_fields__ if name != "restore"]
    entries = [
        replace(
            msgspec.convert({**picked(row, listed), "restore": {}}, form.ArchivedEntry),
            restore=step,
        )
        for row, (_, step) in zip(rows, steps, strict=True)
    ]
    return entries[::-1]


def _battles(campaign: Campaign, rows: list[Challenge], state: State) -> list[form.ArchivedBattle]:
    photos: dict[int, list[form.ArchivedPhoto]] = defaultdict(list)
    for photo in Photo.objects.filter(battle__campaign=campaign).defer("small"):
        photos[photo.battle_id].append(
            form.ArchivedPhoto(photo.player, photo.caption, bytes(photo.data))
        )
    lists: dict[int, dict[int, BuilderList]] = defaultdict(dict)
    for attached in AttachedList.objects.filter(battle__campaign=campaign, revealed=True):
        lists[attached.battle_id][attached.player] = msgspec.convert(attached.army, BuilderList)
    dates: dict[int, Values] = {
        date.challenge_id: picked(date, form.Appointment.__struct_fields__)
        for date in BattleDate.objects.filter(challenge__campaign=campaign)
    }
    return [
        form.ArchivedBattle(
            battle=public_battle(state.battles[row.number]),
            attacker_story=row.attacker_story,
            defender_story=row.defender_story,
            other_stories={int(player): story for player, story in row.other_stories.items()},
            date=form.Appointment(**dates[row.pk]) if row.pk in dates else None,
            photos=tuple(photos[row.pk]),
            attached_lists=lists[row.pk],
        )
        for row in rows
    ]
