"""The Django admin. It writes to a campaign only through the services."""

from campaigns.admin.accounts import AccountAdmin
from campaigns.admin.campaigns import CampaignAdmin

__all__ = ["AccountAdmin", "CampaignAdmin"]
