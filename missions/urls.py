from django.urls import URLPattern, URLResolver, include, path

from missions.views import catalogue

urlpatterns: list[URLPattern | URLResolver] = [
    path("missions/", catalogue.missions, name="missions"),
    path("missions/<slug:slug>/", catalogue.mission, name="mission"),
]
