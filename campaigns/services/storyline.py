"""Writing the seasons to come. It leaves no trace, unless it hides land or resizes lists."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec.structs import replace

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules import attrition, events
from campaigns.rules.deployment import ADVISED_SECTORS_EACH
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import Phase
from campaigns.rules.pool import Pool
from campaigns.rules.storyline import Season, revealed_by, size_set_by
from campaigns.selectors.loaded_maps import LoadedMap, loaded_map
from campaigns.selectors.seasons import whole_storyline
from campaigns.selectors.situation import Situation
from campaigns.services.change import Change, changing
from campaigns.services.example_storyline import example_storyline, outskirts
from campaigns.services.hiding import in_position, with_hidden
from campaigns.services.missions import checked_pool
from mapgraph.sites import Kinds
from rulekit.refusal import Malformed, Refusal


def set_storyline(
    campaign: Campaign, account: User, seasons: Sequence[Season], now: datetime | None = None
) -> None:
    """Those that have opened must be given as they are. Any left off the end are blank."""
    with changing(campaign.pk, account, now) as change:
        change.require_organiser()
        _write(change, seasons)


def set_season(campaign: Campaign, account: User, number: int, season: Season) -> None:
    """A sector that another season to come would reveal moves to this one."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        storyline, opened = whole_storyline(change.situation), change.campaign.seasons_opened
        if not 1 <= number <= len(storyline):
            raise Malformed("no_such_season", number=number, last=len(storyline))
        storyline[opened:] = [
            replace(other, reveal=tuple(s for s in other.reveal if s not in season.reveal))
            for other in storyline[opened:]
        ]
        storyline[number - 1] = season
        _write(change, storyline)


def use_example_storyline(campaign: Campaign, account: User) -> None:
    """Replaces the seasons to come."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        game, whole = change.situation.game, loaded_map(change.campaign.map_digest)
        opened, hidden = game.progress.seasons_opened, game.progress.hidden
        if opened >= game.options.seasons:
            raise Refusal("season_opened", number=game.options.seasons)
        if game.progress.phase == Phase.LOBBY:
            spare = len(whole.board.sectors) - change.campaign.capacity * ADVISED_SECTORS_EACH
            hidden = outskirts(whole.board, in_position(change.situation.state, whole), spare)
        example = example_storyline(whole, game.base_options, hidden, opened, {*game.sites})
        _write(change, [*whole_storyline(change.situation)[:opened], *example[opened:]])


def _write(change: Change, seasons: Sequence[Season]) -> None:
    campaign, situation = change.campaign, change.situation
    if campaign.is_series:
        raise Malformed("series_has_no_map")
    change.require_unfinished()
    before, whole = whole_storyline(situation), loaded_map(campaign.map_digest)
    if len(seasons) > len(before):
        raise Malformed("no_such_season", number=len(seasons), last=len(before))
    storyline = [*seasons, *[Season()] * (len(before) - len(seasons))]
    for number in range(campaign.seasons_opened):
        if storyline[number] != before[number]:
            raise Refusal("season_opened", number=number + 1)
    _check_reveals(situation, whole, storyline)
    state = situation.state
    if campaign.phase == Phase.LOBBY:
        state = with_hidden(state, whole, revealed_by(storyline))
    if len(state.progress.hidden) == len(whole.board.sectors):
        raise Refusal("all_hidden")
    hidden = set(state.progress.hidden)
    for number, season in list(enumerate(storyline, 1))[campaign.seasons_opened :]:
        hidden -= set(season.reveal)
        _check_season(whole, situation.setup.options.all_site_kinds, number, season, hidden)
    # Those past the last wait for the number of seasons to be raised again. They hide no land.
    spare = [replace(season, reveal=()) for season in situation.setup.story[len(storyline) :]]
    resizes_lists = _resizes_lists(situation, storyline)
    campaign.story = msgspec.to_builtins([*storyline, *spare])
    campaign.save(update_fields=["story"])
    if state != situation.state:
        # Everyone can see that the map changed, and their open pages must follow it.
        change.commit(Outcome(state, [events.SetUpChanged("map")]), "set_up", by_organiser=True)
    elif resizes_lists:
        change.note(events.SetUpChanged("settings"))


def _resizes_lists(situation: Situation, storyline: Sequence[Season]) -> bool:
    """Campaign lists are written, and may be frozen, before their season opens."""
    game = situation.game
    season = attrition.list_season(game)
    size = size_set_by(storyline[:season]) or game.base_options.army_points
    if game.options.attrition == "off" or size == game.army_points_in(season):
        return False
    if any(attrition.roster_of(game, player).frozen for player in game.seats):
        raise Refusal("lists_already_frozen")
    return True


def _check_reveals(situation: Situation, whole: LoadedMap, storyline: Sequence[Season]) -> None:
    progress, seen = situation.state.progress, set[str]()
    held, hidden = in_position(situation.state, whole), set(progress.hidden)
    for number, season in list(enumerate(storyline, 1))[progress.seasons_opened :]:
        for sector in season.reveal:
            if sector not in whole.board:
                raise Malformed("unknown_sector", sector=sector)
            name = whole.board.names[sector]
            if number == 1:
                raise Malformed("first_season_reveals")
            if sector in seen:
                raise Malformed("revealed_twice", name=name)
            seen.add(sector)
            if progress.phase == Phase.LOBBY:
                if sector in held:
                    raise Refusal("hiding_held_sector", name=name)
            # A rewind can leave a season naming a sector that is back in view.
            elif (
                sector not in hidden and sector not in situation.game.season_written(number).reveal
            ):
                raise Refusal("too_late_to_hide", name=name)


def _check_season(
    whole: LoadedMap, kinds: Kinds, number: int, season: Season, hidden: set[str]
) -> None:
    for site in season.sites.values():
        if site not in kinds:
            raise Malformed("unknown_site", key=site)
    if season.missions:
        checked_pool(Pool(season.missions))
    for sector in (*season.sites, *(artefact.sector for artefact in season.artefacts)):
        if sector not in whole.board:
            raise Malformed("unknown_sector", sector=sector)
        if sector in hidden:
            raise Refusal("placed_in_hiding", name=whole.board.names[sector], number=number)
