"""“Try this set-up”: a request writes a row, and a task plays it out a little at a time."""

import logging
import secrets
import time
from datetime import timedelta
from typing import Annotated

import msgspec
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import User
from campaigns.features.simulation.selector import boards_of, expected_players, trial_of
from campaigns.models import Campaign, Simulation
from campaigns.rules import simulation
from campaigns.rules.simulation import MOST_RUNS, RUNS, Run, Tally, Trial
from campaigns.rules.simulation.strategies import Strategy
from campaigns.rules.simulation.trial import LEAST_ATTENDANCE
from campaigns.selectors.situation import read
from campaigns.services.change import Change, changing
from campaigns.services.specs import MAX_PLAYERS, Capacity
from rulekit.refusal import Refusal

BATCH_SECONDS = 2.0
LEASE = timedelta(minutes=1)
SEEDS = 1_000_000

log = logging.getLogger(__name__)


class NewSimulation(Struct, frozen=True, forbid_unknown_fields=True):
    """By default, for a full lobby or for those who play, and with a fresh seed."""

    players: Capacity | None = None
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = RUNS
    seed: Annotated[int, Meta(ge=0, lt=SEEDS)] | None = None
    attendance: Annotated[float, Meta(ge=LEAST_ATTENDANCE, le=1)] = 1.0
    strategies: Annotated[tuple[Strategy, ...], Meta(max_length=MAX_PLAYERS)] = ()


def start_simulation(campaign: Campaign, account: User, spec: NewSimulation) -> None:
    situation = read(campaign)
    Change(situation, account, timezone.now()).require_organiser()
    _check_none_running(campaign)
    flipped = campaign.flipped_borders
    seed = secrets.randbelow(SEEDS) if spec.seed is None else spec.seed
    players = spec.players or expected_players(situation)
    trial = trial_of(situation, players, seed, spec.attendance, spec.strategies)
    # A set-up that cannot start is refused now, while somebody is there to read why.
    # Starting one may deal for hundreds of players, so it comes before the lock.
    try:
        simulation.begin(trial, boards_of(campaign, flipped), 0)
    except Refusal as refusal:
        refusal.context = situation.names
        raise
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        _check_none_running(campaign)
        if change.campaign.map_digest != campaign.map_digest:
            raise Refusal("stale")
        Simulation.objects.filter(campaign=campaign).delete()
        Simulation.objects.create(
            campaign=campaign,
            runs=spec.runs,
            trial=_text(trial),
            flipped_borders=flipped,
            free_at=change.now,
        )


def _check_none_running(campaign: Campaign) -> None:
    if Simulation.objects.filter(campaign=campaign, status="running").exists():
        raise Refusal("simulation_running")


def discard_simulation(campaign: Campaign, account: User) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        Simulation.objects.filter(campaign=campaign).delete()


def play_batch(seconds: float = BATCH_SECONDS) -> None:
    """Plays on whichever has waited longest, holding no lock and no transaction meanwhile."""
    now = timezone.now()
    running = Simulation.objects.filter(status="running")
    # One batch at a time on the whole site, so that simulations never fill a pool of workers.
    row = running.select_related("campaign").order_by("free_at").first()
    if row is None or running.filter(free_at__gt=now).exists():
        return
    if not running.filter(pk=row.pk, free_at=row.free_at).update(free_at=now + LEASE):
        return
    try:
        changes = _play_on(row, time.monotonic() + seconds)
    except Exception:
        log.exception("The simulation of %s failed", row.campaign.slug)
        changes = {"status": "failed"}
    running.filter(pk=row.pk, free_at=now + LEASE).update(free_at=timezone.now(), **changes)


def _play_on(row: Simulation, until: float) -> dict[str, object]:
    trial = msgspec.json.decode(row.trial, type=Trial)
    tallies = msgspec.json.decode(row.tallies, type=list[Tally])
    boards = boards_of(row.campaign, row.flipped_borders)
    run: Run | None = None
    if row.in_play:
        run = msgspec.convert(msgspec.json.decode(row.in_play), Run, str_keys=True)
    while len(tallies) < row.runs:
        run = simulation.step(trial, boards, run or simulation.begin(trial, boards, len(tallies)))
        if run.is_over:
            tallies.append(run.tally)
            run = None
        if time.monotonic() >= until:
            break
        # Lets go of the interpreter, which `salient serve` shares with requests and the sweep.
        time.sleep(0)
    return {
        "status": "running" if len(tallies) < row.runs else "done",
        "done": len(tallies),
        "tallies": _text(tallies),
        "in_play": _text(run) if run else "",
    }


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
