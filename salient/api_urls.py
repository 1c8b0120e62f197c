from django.urls import include, path, re_path

from accounts.api import MeView
from accounts.preferences_api import ConfirmationView, PreferencesView
from accounts.push.api import DevicesView, DeviceView
from accounts.tokens_api import TokensView, TokenView
from salient.hosting.api import BackupView, SiteView, TrialMailView
from web.api.views import DocsView, SchemaView, unknown_route

app_name = "api"
urlpatterns = [
    path("me/", MeView.as_view(), name="me"),
    path("me/preferences/", PreferencesView.as_view(), name="preferences"),
    path("me/devices/", DevicesView.as_view(), name="devices"),
    path("me/devices/<int:number>/", DeviceView.as_view(), name="device"),
    path("me/tokens/", TokensView.as_view(), name="tokens"),
    path("me/tokens/<slug:key>/", TokenView.as_view(), name="token"),
    path("me/confirmation/", ConfirmationView.as_view(), name="confirmation"),
    path("", include("campaigns.api.inbox")),
    path("", include("campaigns.api_urls")),
    path("", include("campaigns.api.calculators")),
    path("", include("atlas.api")),
    path("", include("missions.api.urls")),
    path("", include("atlas.sketch_api")),
    path("site/", SiteView.as_view(), name="site"),
    path("site/test-mail/", TrialMailView.as_view(), name="site_test_mail"),
    path("site/backup/", BackupView.as_view(), name="site_backup"),
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", DocsView.as_view(), name="docs"),
    # Last, so that an unknown address gets JSON and not the site's page.
    re_path("", unknown_route, name="unknown"),
]
