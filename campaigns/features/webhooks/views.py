from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.features.webhooks import service
from campaigns.features.webhooks.selector import webhook_status
from campaigns.views.guards import Visit, campaign_page, telling_refusals


@campaign_page("organisers", ("GET", "POST"))
def webhook(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        status = webhook_status(visit.campaign)
        language = status.language if status else get_language()
        context = {"webhook": status, "languages": settings.LANGUAGES, "language": language}
        return visit.live_page("campaigns/webhook.html", lambda: context, status)
    with telling_refusals(visit.request):
        messages.success(visit.request, _do(visit))
    return visit.go_to("webhook")


def _do(visit: Visit) -> str:
    campaign, account, posted = visit.campaign, visit.account, visit.posted
    if "remove" in posted:
        service.remove_webhook(campaign, account)
        return _("The webhook is removed. Nothing more will be posted.")
    if "test" in posted:
        service.queue_test(campaign, account)
        return _("A test message is queued.")
    service.set_webhook(campaign, account, posted.get("address", ""), posted.get("language", ""))
    return _("The webhook is saved.")
