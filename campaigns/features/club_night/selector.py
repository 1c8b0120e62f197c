"""This turn for those who read no mail: its pairings, and a summary for a group chat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Player
from campaigns.models.campaign import phase_name
from campaigns.rules import offers
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings
from campaigns.rules.state import Battle
from campaigns.selectors.battles import Sheet, sheet
from campaigns.selectors.missions import mission_of
from campaigns.selectors.situation import Situation, from_row
from campaigns.wording.battles import word_status
from campaigns.wording.names import listed
from missions.wording import mission_name


@dataclass(frozen=True)
class Pairing:
    sheet: Sheet
    mission: str
    awaits_result: bool


def pairings(situation: Situation) -> list[Pairing]:
    game = situation.game
    current = game.engagements().values()
    return [
        Pairing(
            sheet(situation, battle.id),
            mission_name(mission_of(battle)),
            battle in current and battle.status != "settled",
        )
        for battle in sorted(game.turn_battles(), key=lambda battle: battle.id)
    ]


def unpaired(situation: Situation) -> list[Player]:
    game = situation.game
    engaged = game.engagements()
    if not engaged:
        return []
    return [p for n, p in situation.players.items() if n not in engaged and game.is_present(n)]


def turn_summary(situation: Situation, link: str) -> str:
    """Plain text, with nothing that a spectator could not see."""
    parts = [_heading(situation), _battles(situation), _last_turn(situation), _table(situation)]
    return "\n\n".join("\n".join(lines) for lines in [*parts, [link]] if lines)


def _heading(situation: Situation) -> list[str]:
    campaign, names, game = situation.campaign, situation.names, situation.game
    stage = phase_name(game.progress.phase)
    if game.progress.phase in (Phase.CONQUEST, Phase.COMBAT):
        stage = _("Turn %(turn)s") % {"turn": campaign.turn} + f" · {stage}"
    lines = [campaign.name, stage]
    if campaign.paused_at:
        lines.append(_("Paused"))
    elif campaign.deadline:
        lines.append(_("The phase closes: %(when)s") % {"when": names.moment(campaign.deadline)})
    if winners := game.progress.winners:
        lines.append(_("Won by %(players)s") % {"players": listed(map(names.player, winners))})
    if awaited := offers.duties(game):
        lines.append(_("Waiting for %(players)s") % {"players": listed(map(names.player, awaited))})
    return lines


def _battles(situation: Situation) -> list[str]:
    lines = []
    for pairing in pairings(situation):
        attacker, defender = pairing.sheet.armies
        lines.append(_battle_line(situation, pairing.sheet.battle))
        if pairing.awaits_result:
            lines.append(
                "  "
                + _("%(mission)s, %(first)s against %(second)s points")
                % {"mission": pairing.mission, "first": attacker.points, "second": defender.points}
            )
    return lines and [_("Battles"), *lines]


def _last_turn(situation: Situation) -> list[str]:
    """Entering the last result opens the next turn, and those results are still the news."""
    campaign = situation.campaign
    if campaign.phase != Phase.CONQUEST and not campaign.is_series:
        return []
    rows = campaign.challenges.filter(turn=campaign.turn - 1).order_by("number")
    lines = [_battle_line(situation, from_row(row, Battle)) for row in rows]
    return lines and [_("Results of turn %(turn)s") % {"turn": campaign.turn - 1}, *lines]


def _battle_line(situation: Situation, battle: Battle) -> str:
    names = situation.names
    template = (
        _("%(attacker)s against %(defender)s, for %(sector)s: %(status)s")
        if battle.target
        else _("%(attacker)s against %(defender)s: %(status)s")
    )
    return "• " + template % {
        "attacker": names.player(battle.attacker),
        "defender": names.player(battle.defender),
        "sector": names.sector(battle.target or ""),
        "status": word_status(battle, names),
    }


def _table(situation: Situation) -> list[str]:
    if situation.campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT):
        return []
    lines = [
        ngettext(
            "%(rank)s. %(player)s, %(count)s point",
            "%(rank)s. %(player)s, %(count)s points",
            row.points,
        )
        % {"rank": row.rank, "player": situation.names.player(row.player), "count": row.points}
        for row in standings(situation.game)
    ]
    return [_("Standings"), *lines]
