from campaigns.models.campaign import Campaign, CampaignMap, Sector, Visibility
from campaigns.models.challenge import Challenge
from campaigns.models.journal import Heartbeat, JournalEntry, Receipt
from campaigns.models.player import Player

__all__ = [
    "Campaign",
    "CampaignMap",
    "Challenge",
    "Heartbeat",
    "JournalEntry",
    "Player",
    "Receipt",
    "Sector",
    "Visibility",
]
