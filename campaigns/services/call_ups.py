"""Remembering who put whom in a campaign, so that they can decline."""

from collections.abc import Iterable

from campaigns.models import CallUp
from campaigns.services.change import Change


def call_up(change: Change, role: CallUp.Role, accounts: Iterable[int | None]) -> None:
    """Nobody calls themselves up, and a seat with no account has nobody to ask."""
    campaign, by = change.campaign, change.account
    CallUp.objects.bulk_create(
        [
            CallUp(account_id=account, campaign=campaign, role=role, by=by, entry=campaign.version)
            for account in accounts
            if account and account != (by and by.pk)
        ],
        update_conflicts=True,
        unique_fields=["account", "campaign", "role"],
        update_fields=["by", "entry", "accepted"],
    )
