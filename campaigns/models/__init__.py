from campaigns.models.arrival import Arrival
from campaigns.models.attached_list import AttachedList
from campaigns.models.battle_date import BattleDate
from campaigns.models.calendar_feed import CalendarFeed
from campaigns.models.call_up import CallUp
from campaigns.models.campaign import Campaign, CampaignMap, Sector, Visibility
from campaigns.models.challenge import Challenge
from campaigns.models.dismissal import Dismissal
from campaigns.models.handover import Handover
from campaigns.models.journal import Heartbeat, JournalEntry, Receipt
from campaigns.models.notice import Notice, Push
from campaigns.models.photo import Photo
from campaigns.models.player import Player
from campaigns.models.roster import CampaignList
from campaigns.models.simulation import Simulation
from campaigns.models.webhook import Webhook

__all__ = [
    "Arrival",
    "AttachedList",
    "BattleDate",
    "CalendarFeed",
    "CallUp",
    "Campaign",
    "CampaignList",
    "CampaignMap",
    "Challenge",
    "Dismissal",
    "Handover",
    "Heartbeat",
    "JournalEntry",
    "Notice",
    "Photo",
    "Player",
    "Push",
    "Receipt",
    "Sector",
    "Simulation",
    "Visibility",
    "Webhook",
]
