from django.contrib import admin
from django.urls import reverse
from knox.models import AuthToken

from accounts.models import User
from campaigns.models import Campaign
from tests.factories import PASSWORD, account

NEW_PASSWORD = {"password1": "another long one", "password2": "another long one"}


def page(name, user):
    return reverse(f"admin:accounts_user_{name}", args=[user.pk])


def test_the_admin_holds_campaigns_and_accounts_and_nothing_else():
    assert set(admin.site._registry) == {Campaign, User}


def test_the_owner_makes_an_organiser_and_shuts_an_account_but_makes_no_owner(owner):
    ann = account()

    owner.post(page("change", ann), {"is_organiser": "on", "is_superuser": "on"})

    ann.refresh_from_db()
    assert (ann.is_organiser, ann.is_active, ann.is_superuser) == (True, False, False)


def test_the_owner_adds_an_account_whose_name_is_free_in_any_case(owner):
    url = reverse("admin:accounts_user_add")
    assert owner.get(url).status_code == 200

    owner.post(url, {"username": "ann", "is_organiser": "on", **NEW_PASSWORD})
    again = owner.post(url, {"username": "ANN", **NEW_PASSWORD})

    assert User.objects.get(username__iexact="ann").is_organiser
    assert "already exists" in again.text


def test_the_owner_sets_a_forgotten_password(owner):
    ann = account()
    url = reverse("admin:auth_user_password_change", args=[ann.pk])
    assert url in owner.get(page("change", ann)).text

    owner.post(url, NEW_PASSWORD)

    ann.refresh_from_db()
    assert ann.check_password(NEW_PASSWORD["password1"])


def test_deleting_an_account_leaves_its_seat_and_drops_its_orders(owner, club):
    leaver = club.accounts["C"]
    AuthToken.objects.create(leaver)
    club.play("C", "plan", orders=[{"type": "alert"}])
    assert "C will stay in Autumn war" in owner.get(page("delete", leaver)).text

    for _ in range(2):
        assert owner.post(page("delete", leaver), {"post": "yes"}, follow=True).status_code == 200

    seat = club.campaign.players.get(name="C")
    assert (seat.account, seat.plan) == (None, [])
    assert not User.objects.filter(pk=leaver.pk).exists()


def test_deleting_the_only_organiser_warns_that_the_campaign_will_have_none(owner, club):
    assert "left with no organiser" in owner.get(page("delete", club.organiser)).text


def test_the_owner_cannot_lock_themselves_out(owner):
    me = User.objects.get(username="owner")

    assert owner.post(page("delete", me), {"post": "yes"}).status_code == 403
    owner.post(page("change", me), {})
    owner.post(
        reverse("admin:auth_user_password_change", args=[me.pk]),
        {"usable_password": "false", "unset-password": "1"},
    )
    owner.post(
        reverse("admin:accounts_user_changelist"),
        {"action": "delete_selected", "_selected_action": me.pk, "post": "yes"},
    )

    me.refresh_from_db()
    assert me.is_active and me.is_superuser and me.check_password(PASSWORD)
