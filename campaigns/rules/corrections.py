"""An organiser's corrections to the map, the score and the options. Each gives a public reason."""

from typing import assert_never

from campaigns.rules import attrition, counters, events, moves, own_sites
from campaigns.rules.game import Game
from campaigns.rules.options import Options, checked
from campaigns.rules.storyline import size_set_by
from rulekit.refusal import Malformed, Refusal

# Changing these under way would renumber the seasons, or outdate lists and battles.
FIXED_OPTIONS = ("turns_per_season", "attrition", "series", "play", "land", "adjacency")


def correct(game: Game, move: moves.Correction) -> None:
    if game.progress.phase == moves.Phase.LOBBY:
        raise Refusal("not_started")
    game.record(events.Corrected(move.reason))
    match move:
        case moves.Reassign():
            _reassign(game, move)
        case moves.SetSite():
            _set_site(game, move)
        case moves.SetBorder():
            _set_border(game, move)
        case moves.Award():
            game.require_player(move.to)
            if not move.points:
                raise Refusal("nothing_to_correct")
            game.set_seat(move.to, awarded=game.seats[move.to].awarded + move.points)
            game.record(events.Awarded(move.to, move.points))
        case moves.SetOptions():
            _set_options(game, checked(move.options, game.base_options), move.discard_counters)
        case _:
            assert_never(move)


def _reassign(game: Game, move: moves.Reassign) -> None:
    if game.progress.phase == moves.Phase.DEPLOYMENT:
        # It could leave too few free sectors for the picks to come.
        raise Refusal("wrong_phase", phase=game.progress.phase)
    game.require_sector(move.sector)
    if move.to is not None:
        game.require_player(move.to)
    if game.owners.get(move.sector) == move.to and move.sector not in game.reserved:
        raise Refusal("nothing_to_correct")
    game.reserved.pop(move.sector, None)
    game.give(move.sector, move.to)
    game.record(events.Reassigned(move.sector, move.to))


def _set_site(game: Game, move: moves.SetSite) -> None:
    game.require_sector(move.sector)
    if move.site and move.site not in game.options.all_site_kinds:
        raise Malformed("unknown_site", key=move.site)
    if game.sites.pop(move.sector, None) == move.site:
        raise Refusal("nothing_to_correct")
    if move.site:
        game.sites[move.sector] = move.site
    game.record(events.SiteChanged(move.sector, move.site))


def _set_border(game: Game, move: moves.SetBorder) -> None:
    if game.options.is_mapless:
        raise Refusal("no_borders")
    for sector in move.between:
        game.require_sector(sector)
    if move.between[0] == move.between[1]:
        raise Refusal("sector_repeated")
    one, other = game.board.ordered(move.between)
    if (other in game.board.neighbours(one)) == move.exists:
        raise Refusal("nothing_to_correct")
    flipped = set(game.progress.flipped_borders) ^ {(one, other)}
    game.set_progress(flipped_borders=tuple(sorted(flipped)))
    game.redraw_board()
    game.record(events.BorderChanged((one, other), move.exists))


def _set_options(game: Game, options: Options, discard_counters: bool) -> None:
    was = game.base_options
    changed = tuple(n for n in was.__struct_fields__ if getattr(was, n) != getattr(options, n))
    if not changed:
        raise Refusal("nothing_to_correct")
    fixed = {*FIXED_OPTIONS, *(["seasons"] if was.series else [])}
    if any(roster.frozen for roster in game.rosters.values()):
        fixed.add("army_points")
    if game.progress.phase == moves.Phase.FINISHED:
        fixed.add("seasons")
    for name in sorted(fixed.intersection(changed)):
        raise Refusal("option_fixed", name=name)
    if "army_points" in changed and size_set_by(game.setup.story[: game.progress.seasons_opened]):
        raise Refusal("size_set_by_season")
    if options.seasons < attrition.list_season(game):
        raise Refusal("season_under_way", season=attrition.list_season(game))
    counters.remove_missing(game, options, discard_counters)
    own_sites.check_none_in_use_is_lost(game, options)
    game.base_options = options
    game.take_season_rules()
    game.record(events.OptionsChanged(changed))
