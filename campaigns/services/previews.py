"""What an organiser's move would change. Nothing is written, and nobody's secrets have a say."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from campaigns.rules import engine, events, moves
from campaigns.selectors import differences
from campaigns.selectors.access import Viewer
from campaigns.selectors.journal import events_of
from campaigns.selectors.situation import Situation, setup_for
from campaigns.services.play import ruling_from, setup_of_ruling
from campaigns.services.rewind import rewound
from campaigns.wording.journal import word_event
from rulekit.refusal import Forbidden, Refusal

Correcting = moves.Rule | moves.AmendLosses | moves.Correction | moves.Rewind


class CorrectionPreview(Struct, frozen=True):
    """`version` is the one previewed, and `marked` the ids of the sectors that change.

    `seen` lists the rolls and secrets shown in the entries that a rewind undoes. `warning` is
    about secret work, and is the same whether or not there is any.
    """

    version: int
    journal: list[str]
    phase: list[str]
    sectors: list[str]
    standings: list[str]
    battles: list[str]
    casualties: list[str]
    options: list[str]
    marked: list[str]
    entries_undone: int
    seen: list[str]
    dates: list[str] = []
    warning: str = ""


def preview(
    situation: Situation, viewer: Viewer, move: moves.OrganiserMove
) -> tuple[CorrectionPreview, Situation]:
    """Also returns the campaign as it would be, for drawing."""
    if not viewer.is_organiser:
        raise Forbidden("organisers_only")
    try:
        return _preview(situation, viewer, move, timezone.now())
    except Refusal as refusal:
        refusal.context = situation.names
        raise


def _preview(
    situation: Situation, viewer: Viewer, move: moves.OrganiserMove, now: datetime
) -> tuple[CorrectionPreview, Situation]:
    undone = []
    if isinstance(move, moves.Rewind):
        found = rewound(situation, move, now, is_preview=True)
        old, outcome, undone = found.whole, found.outcome, found.undone
    else:
        old, seats = ruling_from(situation, viewer, move)
        outcome = engine.preview(setup_of_ruling(situation, old, move), old, move, now, seats)
    new, options = outcome.state, outcome.options or situation.setup.options
    setup = setup_for(situation.campaign, options, new.progress)
    before, after = replace(situation, state=old), replace(situation, setup=setup, state=new)
    sectors = list(differences.sectors(before, after))
    stood = [entry for entry in reversed(undone) if not entry.superseded]
    changes = CorrectionPreview(
        version=situation.campaign.version,
        journal=[word_event(event, after.names) for event in outcome.events],
        phase=list(differences.phase(before, after, outcome.is_cut_short)),
        sectors=[line for _sector, line in sectors],
        standings=list(differences.scores(before, after)),
        battles=list(differences.battles(before, after)),
        casualties=list(differences.casualties(before, after)),
        options=list(differences.options(before, after)),
        marked=list(dict.fromkeys(sector for sector, _line in sectors)),
        entries_undone=len(stood),
        seen=list(_seen([event for entry in stood for event in events_of(entry)], before)),
        dates=list(differences.dates(before, after)),
        warning=_warning(outcome),
    )
    return changes, replace(after, state=new.without_history())


def _warning(outcome: engine.Outcome) -> str:
    said = [_("Players’ secret work may be played or dropped. Those whose work goes are told.")]
    if outcome.is_cut_short:
        said.append(_("This preview stops before the first secret order or draw."))
    return " ".join(said)


def _seen(undone: list[events.Event], situation: Situation) -> Iterator[str]:
    options, names = situation.setup.options, situation.names
    shown: set[int] = set()
    for event in undone:
        match event:
            case events.Reported() if options.attrition != "off":
                if not event.forfeit and event.battle not in shown:
                    shown.add(event.battle)
                    yield _("Both armies of battle %(number)s are shown.") % {
                        "number": event.battle
                    }
            case events.Settled(manner="unplayed") if options.unplayed == "roll_off":
                yield word_event(event, names)
            case events.DeploymentOpened() | events.ConquestOpened():
                if options.draw_order == "random":
                    yield word_event(event, names)
            case events.Prepared() | events.ListFrozen() | events.ListAttached():
                yield word_event(event, names)
            case (
                events.Revealed()
                | events.ArtefactLies()
                | events.SeasonOpened()
                | events.ArmiesResized()
            ):
                yield word_event(event, names)
            case events.Deployed(chosen="default" | "dealt"):
                yield word_event(event, names)
            case _ if getattr(event, "chosen", None) in ("standing_order", "paired"):
                yield word_event(event, names)
