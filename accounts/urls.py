from allauth.account import views as allauth
from django.urls import path

from accounts import mail_views, views
from accounts.push.views import devices_page

urlpatterns = [
    path("setup/<slug:token>/", views.owner_setup, name="owner_setup"),
    path("accounts/", views.account, name="account"),
    path("accounts/tokens/<slug:key>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/devices/", devices_page, name="devices"),
    path("accounts/mail/", mail_views.preferences, name="preferences"),
    path("accounts/mail/link/", mail_views.send_confirmation, name="send_confirmation"),
    path("accounts/confirm/<token>/", mail_views.confirm_address, name="confirm_address"),
    path("accounts/forgotten/", mail_views.forgotten_password, name="forgotten_password"),
    path("accounts/reset/<token>/", mail_views.reset_password, name="reset_password"),
    path("unsubscribe/<token>/", mail_views.unsubscribe, name="unsubscribe"),
    path("accounts/login/", views.log_in, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", views.sign_up, name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", views.change_password, name="account_change_password"),
    path("accounts/password/set/", allauth.password_set, name="account_set_password"),
]
