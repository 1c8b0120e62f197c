from django.conf import settings
from django.http import Http404
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.features.webhooks import service
from campaigns.features.webhooks.selector import WebhookStatus, webhook_status
from web.api.endpoint import operation


class NewWebhook(Struct, frozen=True, forbid_unknown_fields=True):
    """With no `address`, the one already saved is kept."""

    address: str = ""
    language: str = settings.LANGUAGE_CODE


class WebhookView(CampaignEndpoint):
    @operation(login=True)
    def get(self) -> WebhookStatus:
        """How posting to Discord is going. The address is given only in part."""
        self.require_organiser()
        return self._status()

    @operation()
    def put(self, body: NewWebhook) -> WebhookStatus:
        """Posts the journal to a Discord channel from now on."""
        service.set_webhook(self.campaign, self.account, body.address, body.language)
        return self._status()

    @operation()
    def post(self) -> None:
        """Queues a test message."""
        service.queue_test(self.campaign, self.account)

    @operation()
    def delete(self) -> None:
        """Stops posting, and forgets the address."""
        service.remove_webhook(self.campaign, self.account)

    def _status(self) -> WebhookStatus:
        status = webhook_status(self.campaign)
        if status is None:
            raise Http404
        return status
