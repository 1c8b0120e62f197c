from collections.abc import Hashable

from accounts.sessions import ACCOUNTS
from campaigns.selectors.situation import Situation
from campaigns.selectors.tables import JOURNAL
from salient.plain_sql import fetch

_LATEST = f"""
    SELECT j.at, a.username FROM {JOURNAL.name} j LEFT JOIN {ACCOUNTS.name} a ON a.id = j.actor_id
    WHERE j.campaign_id = %s AND j.number <= %s ORDER BY j.number DESC LIMIT %s
"""


def edition(situation: Situation, entries: int) -> Hashable:
    """Differs whenever the public parts of a page that shows so many journal entries do.

    The version is not enough: a restored site reaches the same one again, though at another time,
    and an account can be renamed or deleted without it.
    """
    campaign = situation.campaign
    return (
        campaign.pk,
        campaign.seed,
        campaign.version,
        campaign.slug,
        campaign.description,
        tuple(fetch(_LATEST, campaign.pk, campaign.version, entries)),
        tuple(player.name for player in situation.players.values()),
        tuple((n, date.agreed, date.proposed) for n, date in situation.battle_dates.items()),
    )
