"""The campaign on a wall. Whoever is logged in, it shows only what a spectator may see."""

from math import ceil

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings, winning_teams
from campaigns.rules.state import Battle
from campaigns.selectors.honours import honours
from campaigns.selectors.rows import parties_of
from campaigns.selectors.situation import Situation
from campaigns.views import panels
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.views.map import onlookers_map
from campaigns.wording.battles import word_status
from campaigns.wording.names import listed
from web.links import shareable

# The lines that a column holds at full size. Nobody can scroll a wall, so more shrink the type.
COLUMN = 16
# projector.css has a class for each.
HEIGHTS = (16, 18, 20, 24, 28, 32, 40)


@campaign_page("readers")
def projector(visit: Visit) -> HttpResponse:
    visit.require_map()
    return visit.live_page("campaigns/projector.html", lambda: _context(visit))


def _context(visit: Visit) -> Context:
    situation = visit.situation
    game, players = situation.game, situation.players
    progress, clock = game.progress, game.clock
    teams = panels.teams(situation)
    battles, left_off = _battles(game)
    armies, fighting = len(players), sum(map(_lines, battles))
    detailed = fighting + len(battles) <= COLUMN
    fighting += len(battles) * detailed + bool(left_off)
    # A victory takes room from the lists.
    earned = honours(situation)
    above = len(teams) + bool(teams) + 3 * bool(progress.winners) + len(earned) + bool(earned)
    stacked = above + armies + fighting + bool(battles)
    wide = stacked > COLUMN
    tallest = max(armies, fighting) if battles else ceil(armies / 2)
    # Over one column, the heading and the countdown each wrap.
    lines = tallest + above - len(teams) // 2 if wide else stacked + 2
    return {
        "map": onlookers_map(situation),
        "to_move": players.get(progress.to_move or 0),
        "due": None if clock.paused_at else clock.go_deadline or clock.deadline,
        "battles": [_battle_row(situation, battle) for battle in battles],
        "left_off": left_off,
        "detailed": detailed,
        "teams": teams,
        "honours": earned,
        "winning_teams": listed(winning_teams(game)) if progress.winners else "",
        "winners": [players[number] for number in progress.winners],
        "standings": [(row, players[row.player]) for row in standings(game)],
        "wide": wide,
        "height": next((height for height in HEIGHTS if lines <= height), HEIGHTS[-1]),
        "link": shareable(visit.request, visit.campaign.get_absolute_url()),
    }


def _lines(battle: Battle) -> int:
    return sum(map(len, battle.parties))


def _battles(game: Game) -> tuple[list[Battle], int]:
    """As many as fit beside the standings, those still being played first, and how many do not."""
    if game.progress.phase not in (Phase.CONQUEST, Phase.COMBAT):
        return [], 0
    every = [battle for battle in game.battles_shown() if not battle.was_called_off]
    room, shown = max(COLUMN, len(game.seats)), []
    for battle in sorted(every, key=lambda battle: (battle.status != "open", -battle.id)):
        if _lines(battle) <= room:
            room -= _lines(battle)
            shown.append(battle)
    return sorted(shown, key=lambda battle: battle.id), len(every) - len(shown)


def _battle_row(situation: Situation, battle: Battle) -> Context:
    """Each side has a word for how it fared, since a sentence would not fit."""
    marks = [""] * len(battle.parties)
    if battle.winning_side is not None:
        marks[battle.winning_side] = _("Victory")
    elif battle.result:
        marks[0] = _("Draw") if battle.result == "draw" else _("Void")
    elif battle.status == "disputed":
        marks[0] = _("Disputed")
    return {
        "number": battle.id,
        "sides": list(zip(parties_of(situation, battle.parties), marks, strict=True)),
        "sector": situation.names.sector(battle.target or ""),
        "status": word_status(battle, situation.names),
    }
