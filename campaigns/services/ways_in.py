"""Ending the ways into a seat that need no account. The caller holds the campaign's lock."""

from campaigns.models import Challenge, Player
from missions.services.tables import reseat

LINK_FIELDS = ["link_digest", "link_by_organiser", "link_openings"]


def end_link(player: Player) -> None:
    """The phones that opened it may have opened the seat's tables too."""
    if player.link_openings:
        renew_table_links(player, keep_sealed=True)
    player.link_digest, player.link_by_organiser, player.link_openings = None, False, 0
    player.save(update_fields=LINK_FIELDS)


def renew_table_links(player: Player, keep_sealed: bool = False) -> None:
    tabled = Challenge.with_superseded.filter(campaign=player.campaign_id, table__isnull=False)
    for battle in tabled.select_related("table"):
        if battle.table and player.number in (battle.attacker, battle.defender):
            reseat(battle.table, "a" if player.number == battle.attacker else "b", keep_sealed)
