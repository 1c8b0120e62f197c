from campaigns.models.attached_list import AttachedList
from campaigns.models.campaign import Campaign, CampaignMap, Sector, Visibility
from campaigns.models.challenge import Challenge
from campaigns.models.journal import Heartbeat, JournalEntry, Receipt
from campaigns.models.player import Player
from campaigns.models.roster import CampaignList

__all__ = [
    "AttachedList",
    "Campaign",
    "CampaignList",
    "CampaignMap",
    "Challenge",
    "Heartbeat",
    "JournalEntry",
    "Player",
    "Receipt",
    "Sector",
    "Visibility",
]
