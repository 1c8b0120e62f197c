from django.urls import include, path

from campaigns.views import (
    battle,
    campaign,
    desk,
    home,
    list_editor,
    map_files,
    missions,
    reading,
    roster,
    seats,
    setup,
)
from campaigns.views.attached_lists import attach_list
from campaigns.views.map import picture
from campaigns.views.preparation import preparation
from campaigns.views.series import create_series

of_a_campaign = [
    path("", campaign.campaign, name="campaign"),
    path("moves/", campaign.moves, name="moves"),
    path("battles/<int:number>/", battle.battle, name="battle"),
    path("battles/<int:number>/list/", attach_list, name="attach_list"),
    path("battles/<int:number>/preparation/", preparation, name="preparation"),
    path("battles/<int:number>/table/", missions.table, name="battle_table"),
    path("desk/missions/", missions.pool, name="pool"),
    path("picture.webp", picture, name="picture"),
    path("journal/", reading.journal, name="journal"),
    path("map.svg", map_files.svg, name="map_svg"),
    path("map.png", map_files.png, name="map_png"),
    path("rules/", reading.rules, name="rules"),
    path("players/<int:number>/", seats.player, name="player"),
    path("players/<int:number>/edit/", seats.edit_player, name="edit_player"),
    path("players/<int:number>/remove/", seats.remove_player, name="remove_player"),
    path("players/<int:number>/list/", roster.roster, name="roster"),
    path("list/", list_editor.edit_list, name="edit_list"),
    path("desk/", desk.desk, name="desk"),
    path("desk/players/", seats.add_player, name="add_player"),
    path("desk/confirm/<slug:what>/", desk.confirm, name="confirm"),
    path("desk/delete/", desk.delete, name="delete_campaign"),
    path("desk/invitation/", desk.renew_invitation, name="renew_invitation"),
    path("desk/organisers/", desk.organisers, name="organisers"),
    path("desk/settings/", setup.settings, name="settings"),
    path("desk/position/", setup.position, name="position"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", seats.invitation, name="invitation"),
    path("campaigns/new/", setup.create_campaign, name="create_campaign"),
    path("series/new/", create_series, name="create_series"),
    path("campaigns/<slug:slug>/", include(of_a_campaign)),
]
