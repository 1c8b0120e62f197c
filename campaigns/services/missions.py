"""A campaign's pool of missions, and its battles' tables."""

import msgspec
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from campaigns.models import Campaign, Challenge
from campaigns.rules import events
from campaigns.rules.pool import Pool
from campaigns.rules.state import Battle
from campaigns.selectors.access import Actor
from campaigns.selectors.missions import mission_of
from campaigns.selectors.situation import from_row
from campaigns.services.change import changing
from campaigns.services.play import seat_for
from missions.catalogue import special_rules, tracker_for
from missions.rules.tracker import read_values
from missions.selectors.catalogue import find_missions
from missions.services.tables import open_table
from rulekit.refusal import Forbidden, Malformed, Refusal


def checked_pool(pool: Pool) -> Pool:
    found = find_missions(pool.missions)
    options = {}
    for slug in pool.missions:
        if slug not in found or not (tracker := tracker_for(found[slug])).two_sided:
            raise Malformed("unknown_mission", name=slug)
        if tracker.options:
            options[slug] = read_values(tracker.options, pool.options.get(slug, {}))
    for slug in pool.special_rules:
        if slug not in special_rules():
            raise Malformed("unknown_special_rule", name=slug)
    return replace(pool, missions=tuple(dict.fromkeys(pool.missions)), options=options)


def set_pool(campaign: Campaign, account: User, pool: Pool) -> None:
    """Battles already declared keep their mission."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        pool = checked_pool(pool)
        if pool != change.situation.setup.pool:
            change.campaign.mission_pool = msgspec.to_builtins(pool)
            change.note(events.SetUpChanged("missions"))


def table_link(campaign: Campaign, actor: Actor, battle: int, player: int | None = None) -> str:
    """Opens the battle's table if nobody has, and returns this side's own way in."""
    with changing(campaign.pk, actor) as change:
        viewer, situation = change.viewer(), change.situation
        seat = seat_for(change, viewer, viewer.number if player is None else player)
        row = Challenge.objects.filter(campaign=campaign, number=battle).first()
        if row is None:
            raise Refusal("unknown_battle", number=battle)
        fought = from_row(row, Battle)
        if fought.lineup or seat.number not in fought.sides:
            raise Refusal("not_your_battle")
        if not viewer.may_see_secrets_of(seat):
            raise Forbidden("table_is_theirs", player=seat.number)
        if row.table is None:
            if fought.status == "settled":
                raise Refusal("battle_settled")
            attacker, defender = map(situation.names.player, fought.sides)
            options = situation.setup.pool.options.get(fought.mission, {})
            row.table = open_table(
                mission_of(fought),
                options,
                (attacker, defender),
                sealed_seats=True,
                battle_sheet=reverse("battle", args=[campaign.slug, battle]),
            )
            row.save(update_fields=["table"])
        rival = situation.players[fought.opponent_of(seat.number)]
        # A rival with no way in plays on this phone.
        if not rival.is_held or rival.is_bot:
            return row.table.url()
        return row.table.url("a" if seat.number == fought.attacker else "b")
