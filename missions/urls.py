from django.urls import URLPattern, URLResolver, path

from missions.views import catalogue, own, rally_aid, recent_tables, tables, tournaments

urlpatterns: list[URLPattern | URLResolver] = [
    path("own-missions/new/", own.write, name="write_mission"),
    path("own-missions/<slug:slug>/", own.edit, name="edit_mission"),
    path("own-missions/<slug:slug>/remove/", own.remove, name="remove_mission"),
    path("own-missions/<slug:slug>/restore/", own.restore, name="restore_mission"),
    path("missions/", catalogue.missions, name="missions"),
    path("missions/<slug:slug>/", catalogue.mission, name="mission"),
    path("tournaments/", tournaments.tournaments, name="tournaments"),
    path("tournaments/new/", tournaments.new_tournament, name="new_tournament"),
    path("tournaments/<slug:key>/", tournaments.tournament, name="tournament"),
    path("tournaments/<slug:key>/edit/", tournaments.edit_tournament, name="edit_tournament"),
    path("tournaments/<slug:key>/delete/", tournaments.delete_tournament, name="delete_tournament"),
    path("tournaments/<slug:key>/draw/", tournaments.make_draw, name="tournament_draw"),
    path("tournaments/<slug:key>/codes/", tournaments.codes, name="tournament_codes"),
    path(
        "tournaments/<slug:key>/rounds/<int:number>/",
        tournaments.tournament_round,
        name="tournament_round",
    ),
    path(
        "tournaments/<slug:key>/rounds/<int:number>/tables/<int:table>/",
        tournaments.round_table,
        name="round_table",
    ),
    path("missions/rally/aid/", rally_aid.rally_aid, name="rally_aid"),
    path("missions/<slug:slug>/table/", tables.open_table, name="open_table"),
    path("tables/", recent_tables.recent_tables, name="tables"),
    path("tables/join/<slug:invitation>/", tables.join_table, name="join_table"),
    path("tables/<slug:seat>/", tables.table_page, name="table"),
]
