"""Using the admin's pages as a browser would."""

import re

from django.urls import reverse

LIST = "/admin/campaigns/campaign/"


def page_of(club):
    return reverse("admin:campaigns_campaign_change", args=[club.pk])


def confirmation_of(control, *clubs):
    query = "&".join(f"campaign={club.pk}" for club in clubs)
    return f"{reverse('admin:campaigns_campaign_confirm', args=[control])}?{query}"


def buttons(response):
    return re.findall(r'class="control control-(\w+)"', response.text)


def hidden_fields(response):
    return dict(re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', response.text))


def confirm(client, url):
    return client.post(url, hidden_fields(client.get(url)), follow=True)
