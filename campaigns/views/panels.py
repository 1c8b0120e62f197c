"""The rows of the lists that stand beside the map and on the desk."""

from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.models import Player
from campaigns.rules import attrition, claims, offers, recording
from campaigns.rules.moves import Phase
from campaigns.rules.offers import Targets
from campaigns.rules.standings import team_table, winning_teams
from campaigns.rules.state import Battle
from campaigns.selectors.access import Viewer
from campaigns.selectors.presence import presence_of
from campaigns.selectors.rows import parties_of
from campaigns.selectors.situation import Situation
from campaigns.views.guards import Context
from campaigns.wording.battles import word_status
from campaigns.wording.names import listed
from campaigns.wording.sites import describe

JOURNAL_SHOWN = 6


def now(situation: Situation, viewer: Viewer, seat: Player | None) -> Context:
    """What the card that says what to do now needs, with a map or without."""
    game, players = situation.game, situation.players
    number, duties = seat.number if seat else 0, offers.duties(game)
    battle = game.engagements().get(number)
    own_go = number == game.progress.to_move
    lists_open = game.options.attrition != "off" and game.progress.phase != Phase.FINISHED
    unfrozen = [
        p for p in players.values() if lists_open and not attrition.roster_of(game, p.number).frozen
    ]
    sides = battle.sides if battle else tuple(players) if game.options.series else ()
    return {
        "duty": duties.get(number),
        "due": (game.clock.go_deadline if own_go else None) or game.clock.deadline,
        "battle": battle and battle_row(situation, battle),
        **answers(situation, number),
        "claims": 0 if game.clock.paused_at else claims.unspent(game)[number],
        "claims_until": claims.last_turn_to_spend(game, number),
        "may_record": viewer.is_member and recording.is_open(game),
        "unanswered": [
            battle_row(situation, own)
            for own in game.undecided()
            if own.at_once
            and number in own.players
            and own is not battle
            and number not in own.awaited
        ],
        "winning_teams": listed(winning_teams(game)) if game.progress.winners else "",
        "presence": seat and presence_of(situation, number),
        "winners": [players[winner] for winner in game.progress.winners],
        "owes_list": seat and seat in unfrozen and viewer.may_see_secrets_of(seat),
        "allowance": attrition.allowance(game),
        "preparing": listed(
            players[side].name for side in sides if side != number and duties.get(side) == "prepare"
        ),
    }


def answers(situation: Situation, player: int) -> Context:
    """The reports that one tap can confirm. Casualties need the battle sheet."""
    awaiting = (battle for battle in offers.to_answer(situation.game, player) if battle.at_once)
    return {"answers": [battle_row(situation, battle) for battle in awaiting]}


def battle_row(situation: Situation, battle: Battle) -> Context:
    return {
        "battle": battle,
        "attacker": situation.players.get(battle.attacker),
        "defender": situation.players.get(battle.defender),
        "parties": parties_of(situation, battle.parties),
        "status": word_status(battle, situation.names),
        "date": situation.battle_dates.get(battle.id),
    }


def teams(situation: Situation) -> list[Context]:
    players, share_land = situation.players, situation.game.options.land == "teams"
    return [
        {
            "standing": team,
            "members": listed(players[member].name for member in team.members),
            "first": players[team.members[0]] if share_land else None,
        }
        for team in team_table(situation.game)
    ]


def sector_facts(situation: Situation, sector: str) -> Context:
    game, names = situation.game, situation.names
    site = game.sites.get(sector)
    return {
        "name": names.sector(sector),
        "site": site and names.site_kind(site),
        "own_site": describe(site, names.site_kind(site), names)
        if site in game.options.site_kinds
        else None,
        "note": game.board.notes.get(sector),
        "value": game.board.values[sector],
        "neighbours": game.board.has_borders
        and names.sectors(game.board.ordered(game.board.neighbours(sector))),
        "reserved_by": situation.players.get(game.reserved.get(sector, 0)),
    }


def _option(sector: str, name: str, owner: str | None) -> str:
    label = f"{name} · {owner}" if owner else name
    return f'<option value="{escape(sector)}">{escape(label)}</option>'


def listed_targets(
    situation: Situation, targets: Targets, claimable: list[str]
) -> list[tuple[str, SafeString]]:
    """The map's offers as a select's options. Built here: a template loop over them is slow."""
    names, owners = situation.names, situation.game.owners
    held_by = {sector: names.players[owner] for sector, owner in owners.items()}
    groups = (
        (_("Claim"), claimable),
        (_("Challenge"), targets.ground),
        (_("Annex"), targets.annex),
        (str(names.distant_attack.name), targets.air),
    )

    def options(sectors: list[str]) -> SafeString:
        called = map(names.sector_names.__getitem__, sectors)
        return mark_safe("".join(map(_option, sectors, called, map(held_by.get, sectors))))

    return [(title, options(sectors)) for title, sectors in groups if sectors]
