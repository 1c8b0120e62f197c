"""This turn for those who read no mail: its pairings, and a summary for a group chat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Player
from campaigns.rules import claims, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings, team_table, winning_teams
from campaigns.rules.state import Battle
from campaigns.selectors.battles import Sheet, sheet
from campaigns.selectors.missions import mission_of
from campaigns.selectors.rows import Parties, parties_of
from campaigns.selectors.situation import Situation, from_row
from campaigns.wording.battles import word_status
from campaigns.wording.names import listed
from missions.wording import mission_name
from rulekit.text import LINE_BREAKS, isolated


@dataclass(frozen=True)
class Pairing:
    sheet: Sheet
    parties: Parties
    # A recorded game has none.
    mission: str
    awaits_result: bool


def _shown(game: Game) -> list[Battle]:
    battles = (battle for battle in game.battles_shown() if not battle.was_called_off)
    return sorted(battles, key=lambda battle: battle.id)


def pairings(situation: Situation) -> list[Pairing]:
    game = situation.game
    return [
        Pairing(
            sheet(situation, battle.id),
            parties_of(situation, battle.parties),
            "" if battle.lineup else mission_name(mission_of(battle)),
            game.is_current(battle) and battle.status != "settled",
        )
        for battle in _shown(game)
    ]


def unpaired(situation: Situation) -> list[Player]:
    game = situation.game
    playing = {p for battle in _shown(game) if game.is_current(battle) for p in battle.players}
    if not playing:
        return []
    return [p for n, p in situation.players.items() if n not in playing and game.is_present(n)]


def turn_summary(situation: Situation, link: str) -> str:
    """Plain text, with nothing that a spectator could not see."""
    parts = [_heading(situation), _battles(situation), _last_turn(situation)]
    parts += [_claims(situation), _teams(situation), _table(situation)]
    # Whatever names a line holds, it stays one line.
    folded = ([LINE_BREAKS.sub(" ", line) for line in lines] for lines in [*parts, [link]])
    return "\n\n".join("\n".join(lines) for lines in folded if lines)


def _heading(situation: Situation) -> list[str]:
    campaign, names, game = situation.campaign, situation.names, situation.game
    stage = campaign.stage
    if game.progress.phase in (Phase.CONQUEST, Phase.COMBAT):
        stage = _("Turn %(turn)s") % {"turn": campaign.turn} + f" · {stage}"
    lines = [campaign.name, stage]
    if campaign.paused_at:
        lines.append(_("Paused"))
    elif campaign.deadline:
        closes = _("The phase closes: %(when)s")
        if campaign.in_open_turn:
            closes = _("The turn ends: %(when)s")
        lines.append(closes % {"when": names.moment(campaign.deadline)})
    if winners := game.progress.winners:
        victors = [*map(isolated, winning_teams(game))] or map(names.player, winners)
        lines.append(_("Won by %(players)s") % {"players": listed(victors)})
    if awaited := offers.duties(game):
        lines.append(_("Waiting for %(players)s") % {"players": listed(map(names.player, awaited))})
    return lines


def _battles(situation: Situation) -> list[str]:
    lines = []
    for pairing in pairings(situation):
        lines.append(_battle_line(situation, pairing.sheet.battle))
        if pairing.awaits_result and pairing.sheet.armies:
            attacker, defender = pairing.sheet.armies
            lines.append(
                "  "
                + _("%(mission)s, %(first)s against %(second)s points")
                % {
                    "mission": isolated(pairing.mission),
                    "first": attacker.points,
                    "second": defender.points,
                }
            )
    return lines and [_("Battles"), *lines]


def _last_turn(situation: Situation) -> list[str]:
    """Entering the last result opens the next turn, and those results are still the news."""
    campaign, shown = situation.campaign, _shown(situation.game)
    just_opened = campaign.is_open_play and all(b.turn < campaign.turn for b in shown)
    if not (campaign.phase == Phase.CONQUEST or campaign.is_series or just_opened):
        return []
    rows = campaign.challenges.filter(turn=campaign.turn - 1).order_by("number")
    battles = (from_row(row, Battle) for row in rows.exclude(number__in=[b.id for b in shown]))
    lines = [_battle_line(situation, battle) for battle in battles if not battle.was_called_off]
    return lines and [_("Results of turn %(turn)s") % {"turn": campaign.turn - 1}, *lines]


def _battle_line(situation: Situation, battle: Battle) -> str:
    names = situation.names
    template = (
        _("%(attacker)s against %(defender)s, for %(sector)s: %(status)s")
        if battle.target
        else _("%(attacker)s against %(defender)s: %(status)s")
    )
    return "• " + template % {
        **names.versus(battle.parties),
        "sector": names.sector(battle.target or ""),
        "status": word_status(battle, names),
    }


def _claims(situation: Situation) -> list[str]:
    unspent = sorted(claims.unspent(situation.game).items())
    owed = listed(f"{situation.names.player(player)} ({count})" for player, count in unspent)
    return [_("Sectors still to claim: %(players)s") % {"players": owed}] if owed else []


def _teams(situation: Situation) -> list[str]:
    if situation.campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT):
        return []
    lines = [
        _rank_line(team.rank, isolated(team.name), team.points)
        for team in team_table(situation.game)
    ]
    return lines and [_("Teams"), *lines]


def _table(situation: Situation) -> list[str]:
    if situation.campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT):
        return []
    name, table = situation.names.player, standings(situation.game)
    return [_("Standings"), *(_rank_line(row.rank, name(row.player), row.points) for row in table)]


def _rank_line(rank: int, name: str, points: int) -> str:
    return ngettext(
        "%(rank)s. %(player)s, %(count)s point", "%(rank)s. %(player)s, %(count)s points", points
    ) % {"rank": rank, "player": name, "count": points}
