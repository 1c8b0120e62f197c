from django.urls import URLPattern, URLResolver, include, path

from missions.api import catalogue, tables

urlpatterns: list[URLPattern | URLResolver] = [
    path("missions/", catalogue.MissionsView.as_view(), name="missions"),
    path("missions/<slug:slug>/", catalogue.MissionView.as_view(), name="mission"),
    path("special-rules/", catalogue.SpecialRulesView.as_view(), name="special-rules"),
    path("own-missions/", catalogue.OwnMissionsView.as_view(), name="own-missions"),
    path("own-missions/<slug:slug>/", catalogue.OwnMissionView.as_view(), name="own-mission"),
    path(
        "own-missions/<slug:slug>/restore/",
        catalogue.RestoreMissionView.as_view(),
        name="restore-mission",
    ),
    path("", include("missions.api.tournaments")),
    path("", include("missions.api.calculators")),
    path("tables/", tables.TablesView.as_view(), name="tables"),
    path("tables/join/<slug:invitation>/", tables.GuestView.as_view(), name="table-guest"),
    path("tables/<slug:seat>/", tables.TableView.as_view(), name="table"),
    path("tables/<slug:seat>/taps/", tables.TapsView.as_view(), name="table-taps"),
    path("tables/<slug:seat>/undo/", tables.UndoView.as_view(), name="table-undo"),
    path(
        "tables/<slug:seat>/invitation/", tables.InvitationView.as_view(), name="table-invitation"
    ),
]
