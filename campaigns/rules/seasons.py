"""Opening a season, and the artefacts that seasons bring."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.rules import events
from campaigns.rules.game import Game
from campaigns.rules.state import Battle
from campaigns.rules.storyline import ArtefactInPlay


def open_season(game: Game, number: int) -> None:
    season, hidden = game.season_written(number), game.progress.hidden
    revealed = tuple(sector for sector in season.reveal if sector in hidden)
    size_before = game.options.army_points
    game.set_progress(
        seasons_opened=number, hidden=tuple(sector for sector in hidden if sector not in revealed)
    )
    game.take_season_rules()
    game.redraw_board()
    game.sites |= {s: site for s, site in game.setup.drawn_sites.items() if s in revealed}
    if number > 1 or season.title:
        game.record(events.SeasonOpened(number, season.title))
    if game.options.army_points != size_before:
        game.record(events.ArmiesResized(game.options.army_points))
    if revealed:
        game.record(events.Revealed(revealed))
    for sector, site in sorted(season.sites.items()):
        # A rewind can take back the kind that a season was written with.
        if sector not in game.progress.hidden and site in game.options.all_site_kinds:
            game.sites[sector] = site
            game.record(events.SiteChanged(sector, site))
    for artefact in season.artefacts:
        if artefact.sector not in game.progress.hidden:
            artefacts = game.progress.artefacts
            values = (artefact.name, artefact.rule, artefact.support, artefact.points)
            game.set_progress(
                artefacts=(*artefacts, ArtefactInPlay(len(artefacts) + 1, *values, artefact.sector))
            )
            game.record(events.ArtefactLies(artefact.name, artefact.sector))
    collect(game)


def carried_by(game: Game, player: int) -> list[ArtefactInPlay]:
    """The one held longest first."""
    return [artefact for artefact in game.progress.artefacts if artefact.carrier == player]


def _move(
    game: Game, artefact: ArtefactInPlay, carrier: int | None, sector: str | None = None
) -> None:
    others = (other for other in game.progress.artefacts if other.id != artefact.id)
    game.set_progress(artefacts=(*others, replace(artefact, carrier=carrier, sector=sector)))


def hand_to(game: Game, relic: ArtefactInPlay, player: int) -> None:
    """`relic` is the artefact: callers may name the argument, so it keeps its first name."""
    _move(game, relic, player)
    game.record(events.ArtefactTaken(relic.name, player))
    if game.seats[player].withdrawn:
        leave_behind(game, player)


def collect(game: Game) -> None:
    for artefact in game.progress.artefacts:
        holder = game.owners.get(artefact.sector or "")
        if holder and not game.seats[holder].dormant:
            hand_to(game, artefact, holder)


def seize(game: Game, battle: Battle) -> int | None:
    """The winner of a played battle takes the artefact that the loser has had longest."""
    if battle.manner != "played" or (winner := battle.winner) is None:
        return None
    if not (carried := carried_by(game, battle.opponent_of(winner))):
        return None
    hand_to(game, carried[0], winner)
    return carried[0].id


def put_back(game: Game, lying: Iterable[ArtefactInPlay]) -> None:
    """These artefacts lie again where they did."""
    for artefact in lying:
        assert artefact.sector
        _move(game, artefact, None, artefact.sector)
        game.record(events.ArtefactLies(artefact.name, artefact.sector))


def leave_behind(game: Game, player: int) -> None:
    """With no land of their own, in any free sector: an artefact should stay in play."""
    places = game.board.ordered(game.holdings(player)) or game.free_sectors() or game.board.sectors
    for artefact in carried_by(game, player):
        sector = game.dice.shuffled(places, "artefact", artefact.id)[0]
        _move(game, artefact, None, sector)
        game.record(events.ArtefactLies(artefact.name, sector))
