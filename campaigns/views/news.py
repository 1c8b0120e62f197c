"""The organiser's page for news, and a reader's putting it away."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.forms.news import NewsForm
from campaigns.models import Campaign
from campaigns.selectors import access
from campaigns.selectors.news import news_in, undismissed
from campaigns.services.news import dismiss_news, post_news, take_down_news
from campaigns.views.guards import Visit, campaign_page, telling_refusals

# On the campaign's page. Dismissing one brings up the next.
NEWS_SHOWN = 2


@campaign_page("organisers", ("GET", "POST"))
def news(visit: Visit) -> HttpResponse:
    campaign, form = visit.campaign, NewsForm(visit.posted)
    with telling_refusals(visit.request):
        if form.is_valid():
            post_news(campaign, visit.account, form.cleaned_data["text"])
            messages.success(visit.request, _("The news is posted."))
            return visit.go_to("news")
    return visit.page("campaigns/news.html", form=form, news=news_in(campaign, campaign.news))


@campaign_page("organisers", ("POST",))
def take_down(visit: Visit, number: int) -> HttpResponse:
    # News that is already down is the same form sent twice.
    with telling_refusals(visit.request), suppress(Http404):
        take_down_news(visit.campaign, visit.account, number)
    return visit.go_to("news")


@require_POST
def dismiss(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """For any reader. A spectator with no account is remembered by their session."""
    campaign, viewer = access.find(slug, request.user)
    if viewer.account:
        dismiss_news(campaign, viewer.account, number)
    elif number in campaign.news:
        key = _session_key(campaign)
        request.session[key] = sorted({*request.session.get(key, ()), number})
    return redirect(campaign)


def _session_key(campaign: Campaign) -> str:
    return f"news-dismissed-{campaign.pk}"


def unread_news(visit: Visit) -> list[int]:
    """The entries to show this reader. It costs no query where there is no news."""
    campaign, account = visit.campaign, visit.viewer.account
    entries = undismissed(campaign, account)
    if entries and account is None:
        gone = visit.request.session.get(_session_key(campaign), ())
        entries = [entry for entry in entries if entry not in gone]
    return entries[-NEWS_SHOWN:]
