import pytest

from accounts.models import Letter, User
from tests.campaigns.notices.mail_server import SITE, first_link
from tests.campaigns.rules.table import DAY
from tests.factories import PASSWORD, Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

NEW = dict.fromkeys(["new_password1", "new_password2"], "quite another password")


def change(person, **fields):
    return visitor(person).patch("/api/v1/me/preferences/", fields, "application/json")


def test_an_address_given_at_sign_up_counts_once_its_link_is_confirmed(smtp):
    invitation = f"/join/{Club(start=False).campaign.invitation}/"
    visitor().post(invitation, {"username": "n", "password1": PASSWORD, "address": "n@example.org"})
    (mail,) = smtp.collect()
    assert "n@example.org" in words(visitor().get(first_link(mail)))
    assert not User.objects.get(username="n").can_be_mailed
    visitor().post(first_link(mail))
    assert User.objects.get(username="n").can_be_mailed


def test_a_link_confirms_only_its_own_address_and_only_for_a_week(smtp, time):
    person = account()
    change(person, address="one@example.org")
    (first,) = smtp.collect()
    change(person, address="two@example.org")
    (second,) = smtp.collect()
    assert visitor().post(first_link(first)).status_code == 404
    time.shift(8 * DAY)
    assert visitor().post(first_link(second)).status_code == 404


def test_a_mailbox_gets_three_links_an_hour_at_most(smtp):
    person = account()
    change(person, address="one@example.org")
    again = [visitor(person).post("/api/v1/me/confirmation/").status_code for _ in range(3)]
    assert (again, len(smtp.collect())) == ([204, 204, 429], 3)


@pytest.mark.parametrize(
    "bad", [{"address": "a@example.org\nBcc: b"}, {"time_zone": "Mars"}, {"language": "xx"}]
)
def test_a_bad_preference_is_named_and_nothing_is_saved(bad):
    reply = change(account(), subscribed=False, **bad)
    assert (reply.status_code, reply.json()["detail"].partition(":")[0]) == (400, *bad)
    assert not User.objects.get().unsubscribed


def test_a_forgotten_password_is_reset_once_by_mail_to_a_confirmed_address(smtp):
    person = account("ann", email_confirmed=True, site_url=SITE)
    account("bob")
    User.objects.update(email="ann@example.org")
    asked = [visitor().post("/accounts/forgotten/", {"who": who}) for who in ("Ann", "bob", "eve")]
    assert len({words(reply) for reply in asked}) == 1
    (mail,) = smtp.collect()
    assert visitor().post(first_link(mail), NEW).status_code == 302
    person.refresh_from_db()
    assert person.check_password(NEW["new_password1"])
    assert visitor().get(first_link(mail)).status_code == 404


def test_with_no_mail_server_the_owner_hands_out_the_reset_link():
    person, owner = account(), account(is_superuser=True, is_staff=True)
    change(person, address="one@example.org")
    assert not Letter.objects.exists()
    assert "Ask its owner" in words(visitor().get("/accounts/forgotten/"))
    page = visitor(owner).get(f"/admin/accounts/user/{person.pk}/change/")
    link = page.context["reset_link"]
    assert link in page.content.decode()
    visitor().post(link, NEW)
    person.refresh_from_db()
    assert person.check_password(NEW["new_password1"])
