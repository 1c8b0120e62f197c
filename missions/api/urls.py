from django.urls import URLPattern, URLResolver, include, path

from missions.api import tables

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("missions.api.tournaments")),
    path("", include("missions.api.calculators")),
    path("tables/", tables.TablesView.as_view(), name="tables"),
    path("tables/join/<slug:invitation>/", tables.GuestView.as_view(), name="table-guest"),
    path("tables/<slug:seat>/", tables.TableView.as_view(), name="table"),
    path("tables/<slug:seat>/taps/", tables.TapsView.as_view(), name="table-taps"),
    path("tables/<slug:seat>/undo/", tables.UndoView.as_view(), name="table-undo"),
]
