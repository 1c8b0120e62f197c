from django.urls import include, path

from campaigns.api import (
    attached_lists,
    battles,
    campaign,
    catalogue,
    choices,
    dates,
    desk,
    invitations,
    journal,
    listing,
    lists,
    map_files,
    missions,
    preparation,
    seats,
)

of_a_campaign = [
    path("", campaign.CampaignView.as_view(), name="campaign"),
    path("moves/", campaign.MovesView.as_view(), name="moves"),
    path("preview/", choices.PreviewView.as_view(), name="preview"),
    path("journal/", journal.JournalView.as_view(), name="journal"),
    path("map/", campaign.MapView.as_view(), name="map"),
    path("map.svg", map_files.MapSvgView.as_view(), name="map-svg"),
    path("map.png", map_files.MapPngView.as_view(), name="map-png"),
    path("position/", campaign.PositionView.as_view(), name="position"),
    path("dates/", dates.DatesView.as_view(), name="dates"),
    path("desk/", desk.DeskView.as_view(), name="desk"),
    path("players/", seats.PlayersView.as_view(), name="players"),
    path("players/<int:number>/", seats.PlayerView.as_view(), name="player"),
    path("players/<int:number>/choices/", choices.ChoicesView.as_view(), name="choices"),
    path(
        "players/<int:number>/battles/", battles.PlayerBattlesView.as_view(), name="player-battles"
    ),
    path("players/<int:number>/list/", lists.ListView.as_view(), name="list"),
    path("players/<int:number>/list.csv", lists.ListCsvView.as_view(), name="list-csv"),
    path("battles/<int:number>/", battles.BattleView.as_view(), name="battle"),
    path(
        "battles/<int:number>/preparation/",
        preparation.PreparationView.as_view(),
        name="preparation",
    ),
    path("battles/<int:number>/story/", battles.StoryView.as_view(), name="story"),
    path(
        "battles/<int:number>/lists/",
        attached_lists.AttachedListsView.as_view(),
        name="attached-lists",
    ),
    path("battles/<int:number>/table/", missions.TableView.as_view(), name="battle-table"),
    path("missions/", missions.PoolView.as_view(), name="pool"),
    path("organisers/", seats.OrganisersView.as_view(), name="organisers"),
    path("organisers/<str:username>/", seats.OrganiserView.as_view(), name="organiser"),
    path("invitation/", invitations.InvitationLinkView.as_view(), name="invitation-link"),
]

urlpatterns = [
    path("campaigns/<slug:slug>/", include(of_a_campaign)),
    path("campaigns/", listing.CampaignsView.as_view(), name="campaigns"),
    path("series/", listing.SeriesView.as_view(), name="series"),
    path("public-campaigns/", listing.PublicCampaignsView.as_view(), name="public-campaigns"),
    path("invitations/<slug:token>/", invitations.InvitationView.as_view(), name="invitation"),
    path("invitations/<slug:token>/join/", invitations.JoinView.as_view(), name="join"),
    path("invitations/<slug:token>/claim/", invitations.ClaimView.as_view(), name="claim"),
    path("list-files/", lists.ListFileView.as_view(), name="list-files"),
    path("presets/", catalogue.PresetsView.as_view(), name="presets"),
    path("heraldry/", catalogue.HeraldryView.as_view(), name="heraldry"),
    path("generators/<slug:kind>/", catalogue.GeneratorView.as_view(), name="generator"),
    path("forecast/", dates.ForecastView.as_view(), name="forecast"),
]
