"""Posting news, taking it down, and putting it away for oneself."""

from django.http import Http404

from accounts.models import User
from campaigns.models import Campaign
from campaigns.notices.facts import NewsFromOrganiser
from campaigns.notices.outbox import tell
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.selectors.news import NEWS, News
from campaigns.services.change import changing

LONGEST_NEWS = 5000
# Older news stays in the journal.
MOST_UP = 20


def post_news(campaign: Campaign, account: User, text: str) -> News:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        campaign, state, text = change.campaign, change.situation.state, text.strip()
        campaign.news = [*campaign.news, campaign.version + 1][-MOST_UP:]
        change.commit(Outcome(state, [events.NewsPosted(text)]), NEWS, by_organiser=True)
        own = change.viewer().number
        readers = (n for n, seat in state.seats.items() if n != own and not seat.withdrawn)
        tell(change.situation, readers, NewsFromOrganiser(text), change.now)
        return News(campaign.version, change.now, text)


def take_down_news(campaign: Campaign, account: User, entry: int) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        if entry not in change.campaign.news:
            raise Http404
        change.campaign.news.remove(entry)
        outcome = Outcome(change.situation.state, [events.NewsTakenDown(entry)])
        change.commit(outcome, NEWS, by_organiser=True)


def dismiss_news(campaign: Campaign, account: User, entry: int) -> None:
    if entry in campaign.news:
        account.dismissals.get_or_create(campaign=campaign, entry=entry)
