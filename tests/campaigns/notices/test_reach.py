import pytest
from django.utils import timezone

from accounts.models import Device, Topic, User
from campaigns.models import Webhook
from campaigns.notices.reach import means_of
from tests.factories import Club

pytestmark = pytest.mark.django_db


def test_each_means_counts_only_where_it_would_carry_the_notice(settings):
    club = Club()
    a, b, c = (club.accounts[name].pk for name in "ABC")
    User.objects.filter(pk=a).update(email="a@example.org", email_confirmed=True)
    Device.objects.create(account_id=b, muted=["reminder"], added_at=timezone.now())
    User.objects.filter(pk=c).update(discord_id="1" * 18)

    def found(topic=None):
        means = means_of(club.campaign, User.objects.all(), topic)
        return [means[a], means[b], means[c]]

    assert found() == [[], ["push"], []]
    settings.MAIL_ENABLED = True
    Webhook.objects.create(campaign=club.campaign, entry=0)
    assert found() == [["mail"], ["push"], ["discord"]]
    Webhook.objects.update(problem="gone")
    assert found(Topic.REMINDER) == [["mail"], [], []]
    User.objects.update(is_active=False)
    assert found() == [[], [], []]
