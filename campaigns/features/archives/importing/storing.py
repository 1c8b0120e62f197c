"""Making a new campaign from an archive: all of it, or nothing."""

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from django.db import OperationalError, models, transaction
from django.utils import timezone
from msgspec.structs import asdict, replace

from accounts.models import User
from atlas.pictures import keep_picture
from campaigns import models as rows
from campaigns.features.archives.format import Archive, Settings, Step, Values
from campaigns.features.archives.importing.checks import checked_steps, state_of
from campaigns.features.archives.importing.reading import damaged, read_archive
from campaigns.features.archives.importing.rehearsal import rehearse
from campaigns.features.photos.service import LONGEST_SIDE, shrunk
from campaigns.models import Campaign
from campaigns.notices import outbox
from campaigns.rules import events, phases
from campaigns.rules.engine import Outcome
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.state import State
from campaigns.selectors.situation import load
from campaigns.services.change import Change
from campaigns.services.missions import checked_pool
from campaigns.services.rows import RESTORE_FORMAT
from campaigns.services.setup import save_with_free_slug
from mapgraph.native import Map, checked
from mapgraph.pictures import reencoded
from mapgraph.remarks import MapError
from missions.services.own import adopt
from rulekit.refusal import Forbidden, Illegal, Refusal
from rulekit.words import Words, say

logger = logging.getLogger(__name__)
Row = TypeVar("Row", bound=models.Model)

# The same for every archive: saying what one had lost would give its secrets away.
DROPPED = (
    say("No seat has an account. Players reclaim theirs through the new invitation link."),
    say(
        "Secrets were dropped: standing orders, lasting choices, draft lists, and covert plans, "
        "armies and attached lists not yet revealed. Players enter them again."
    ),
    say("Also dropped: co-organisers, the Discord webhook, notices and the tables’ trackers."),
    say("The dice have a new seed."),
)
EXCUSED = say("Nobody can be counted as missing the turn under way.")
RETIMED = say("Time ran out while the campaign was archived, so the clock has been restarted.")


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    notes: list[Words]


def import_archive(data: bytes, organiser: User | None, now: datetime | None = None) -> Imported:
    """Only the command, on a site with nobody to name, leaves `organiser` out."""
    if organiser and not organiser.may_organise:
        raise Forbidden("may_not_create")
    archive, now = read_archive(data), now or timezone.now()
    try:
        state = state_of(archive)
        steps = checked_steps(archive, state)
        # Re-encoded first: on SQLite, the transaction holds up every other writer.
        photos = list(_photos(archive))
        with transaction.atomic():
            campaign = _store(archive, state, steps, photos, organiser, now)
            notes = [*DROPPED, *([EXCUSED] if campaign.phase in phases.TIMED else [])]
            if _take_up_the_clock(Change(load(campaign), organiser, now)):
                notes.append(RETIMED)
            rehearse(campaign, now)
    except MapError as error:
        raise Illegal("bad_archive", Words(error.remark.template, error.remark.params)) from None
    except (Refusal, OperationalError):
        raise
    except Exception as error:
        # What the checks did not foresee, the rehearsal met in place of a player.
        logger.debug("An archive failed its rehearsal", exc_info=True)
        raise damaged(say("its parts do not make a campaign that can be played")) from error
    return Imported(campaign, notes)


def _photos(archive: Archive) -> Iterable[tuple[int, Values]]:
    for held in archive.battles:
        for photo in held.photos:
            data, width, height = reencoded(photo.data, LONGEST_SIDE)
            made = {"data": data, "small": shrunk(data), "width": width, "height": height}
            yield held.battle.id, asdict(photo) | made


def _store(
    archive: Archive,
    state: State,
    steps: list[Step],
    photos: list[tuple[int, Values]],
    organiser: User | None,
    now: datetime,
) -> Campaign:
    # New slugs, so that an archive can neither change nor depend on a mission that is here.
    slugs = {slug: adopt(organiser, draft).slug for slug, draft in archive.missions.items()}
    document = msgspec.json.encode(checked(archive.map) if archive.map else Map(sectors=[]))
    # Who has moved is a secret, so neither this turn nor one rewound to can be held against anyone.
    progress = replace(state.progress, excused=state.progress.phase != Phase.LOBBY)
    # Sealed orders stayed behind, so everyone is asked for theirs again.
    progress = replace(progress, ready=(), unready=(*progress.ready, *progress.unready))
    campaign = Campaign(
        **_columns(_with_missions(archive.campaign, slugs)) | _columns(progress),
        **_columns(state.clock),
        map_digest=hashlib.sha256(document).hexdigest() if archive.map else "",
        version=len(archive.journal),
        created_at=now,
    )
    save_with_free_slug(campaign, archive.campaign.slug)
    campaign.organisers.set([organiser] if organiser else [])
    picture = keep_picture(archive.picture) if archive.picture and archive.map else None
    campaign.maps.create(digest=campaign.map_digest, document=document.decode(), picture=picture)
    _insert(
        rows.Sector(campaign=campaign, key=key, **asdict(ground) | {"site": ground.site or ""})
        for key, ground in archive.sectors.items()
    )
    _insert(
        rows.Player(campaign=campaign, **asdict(held.army), **_columns(state.seats[held.seat.id]))
        for held in archive.players
    )
    _insert(
        rows.CampaignList(campaign=campaign, player=p, season=s, roster=_columns(roster))
        for (p, s), roster in state.rosters.items()
    )
    _store_battles(campaign, archive, state, photos, slugs)
    _insert(
        rows.JournalEntry(
            campaign=campaign,
            number=number,
            **asdict(entry)
            | {"events": msgspec.to_builtins(entry.events), "restore": _restore(step, slugs)},
        )
        for number, (entry, step) in enumerate(zip(archive.journal, steps, strict=True), 1)
    )
    campaign.refresh_from_db()
    return campaign


def _store_battles(
    campaign: Campaign,
    archive: Archive,
    state: State,
    photos: list[tuple[int, Values]],
    slugs: dict[str, str],
) -> None:
    made = _insert(
        rows.Challenge(
            campaign=campaign,
            attacker_story=held.attacker_story,
            defender_story=held.defender_story,
            other_stories={str(player): story for player, story in held.other_stories.items()},
            **_renamed(_columns(state.battles[held.battle.id]), slugs),
        )
        for held in archive.battles
    )
    battles = {row.number: row for row in made}
    _insert(rows.Photo(battle=battles[number], **values) for number, values in photos)
    _insert(
        rows.BattleDate(challenge=battles[held.battle.id], **asdict(held.date))
        for held in archive.battles
        if held.date
    )
    _insert(
        rows.AttachedList(battle=battles[held.battle.id], player=p, army=_columns(a), revealed=True)
        for held in archive.battles
        for p, a in held.attached_lists.items()
    )


def _insert(new: Iterable[Row]) -> list[Row]:
    made = list(new)
    return type(made[0])._base_manager.bulk_create(made, batch_size=200) if made else []


def _columns(value: msgspec.Struct) -> Values:
    columns: Values = msgspec.to_builtins(value, builtin_types=[datetime])
    return {"number" if name == "id" else name: held for name, held in columns.items()}


def _renamed(battle: Values, slugs: dict[str, str]) -> Values:
    mission = battle.get("mission", "")
    return battle | {"mission": slugs[mission]} if mission in slugs else battle


def _with_missions(settings: Settings, slugs: dict[str, str]) -> Settings:
    def moved(part: Any) -> Any:
        return replace(part, missions=tuple(slugs.get(slug, slug) for slug in part.missions))

    pool = settings.mission_pool
    pool = replace(moved(pool), options={slugs.get(s, s): v for s, v in pool.options.items()})
    story = tuple(map(moved, settings.story))
    return replace(settings, mission_pool=checked_pool(pool), story=story)


def _restore(step: Step, slugs: dict[str, str]) -> Values:
    step = replace(
        step,
        progress={name: was for name, was in step.progress.items() if name != "excused"},
        battles={number: _renamed(was, slugs) for number, was in step.battles.items()},
    )
    sections = msgspec.to_builtins(step).items()
    return {"format": RESTORE_FORMAT, **{name: part for name, part in sections if part}}


def _take_up_the_clock(change: Change) -> bool:
    """Deadlines still to come stand. Returns whether any had passed, and so was set anew."""
    situation, now = change.situation, change.now
    clock = situation.state.clock
    # As if the deadline had just been set, which times its reminder and the sweep.
    unset = replace(situation.state, clock=replace(clock, deadline=None))
    outbox.announce(situation, unset, Outcome(situation.state, []), now)
    change.campaign.save(update_fields=["remind_at", "wake_at"])
    if clock.wake_at is None or now < clock.wake_at:
        return False
    game = Game(situation.setup, situation.state, now)
    if clock.deadline and now < clock.deadline:
        phases.set_deadline(game, clock.deadline)
    else:
        phases.restart_clock(game)
        due = game.clock.deadline
        game.record(events.DeadlineMoved(due) if due else events.SetUpChanged("settings"))
    change.commit(Outcome(game.state(), game.events), "set_up", by_organiser=True)
    return True
