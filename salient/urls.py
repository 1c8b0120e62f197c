from django.contrib import admin
from django.urls import include, path

from salient.views import healthz

handler500 = "salient.outage.server_error"

urlpatterns = [
    # First, because addresses are tried in turn.
    path("api/v1/", include("salient.api.urls")),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("missions.urls")),
    path("maps/", include("atlas.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
