from django.contrib import admin
from django.urls import include, path

from salient.views import healthz

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("missions.urls")),
    path("maps/", include("atlas.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/v1/", include("salient.api.urls")),
]
