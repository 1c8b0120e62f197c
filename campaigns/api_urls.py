from django.urls import include, path

from campaigns.api import (
    battles,
    campaign,
    catalogue,
    choices,
    corrections,
    dates,
    desk,
    invitations,
    journal,
    listing,
    lists,
    map_files,
    missions,
    news,
    preparation,
    seasons,
    seats,
)
from campaigns.features.account_deletion import api as departure
from campaigns.features.archives import api as archives
from campaigns.features.attached_lists import api as attached_lists
from campaigns.features.battle_dates import api as battle_dates
from campaigns.features.call_ups import api as call_ups
from campaigns.features.chronicle import api as chronicle
from campaigns.features.club_night import api as club_night
from campaigns.features.counters import api as counters
from campaigns.features.feeds import api as feeds
from campaigns.features.handovers import api as handovers
from campaigns.features.photos import api as photos
from campaigns.features.reminders import api as reminders
from campaigns.features.seat_links import api as seat_links
from campaigns.features.sequels import api as sequels
from campaigns.features.simulation import api as simulation
from campaigns.features.webhooks import api as webhooks

of_a_campaign = [
    path("", campaign.CampaignView.as_view(), name="campaign"),
    path("moves/", campaign.MovesView.as_view(), name="moves"),
    path("preview/", choices.PreviewView.as_view(), name="preview"),
    path(
        "corrections/preview/",
        corrections.CorrectionPreviewView.as_view(),
        name="correction-preview",
    ),
    path("archive/", archives.ArchiveView.as_view(), name="archive"),
    path("archive.zip", archives.ZippedArchiveView.as_view(), name="archive-zip"),
    path("journal/", journal.JournalView.as_view(), name="journal"),
    path("chronicle/", chronicle.ChronicleView.as_view(), name="chronicle"),
    path("standings.csv", chronicle.StandingsCsvView.as_view(), name="standings-csv"),
    path("battles/<int:number>/photos/", photos.PhotosView.as_view(), name="photos"),
    path("photos/<int:number>/", photos.PhotoView.as_view(), name="photo"),
    path("map/", campaign.MapView.as_view(), name="map"),
    path("map.svg", map_files.MapSvgView.as_view(), name="map-svg"),
    path("map.png", map_files.MapPngView.as_view(), name="map-png"),
    path("position/", campaign.PositionView.as_view(), name="position"),
    path("seasons/", seasons.SeasonsView.as_view(), name="seasons"),
    path("seasons/example/", seasons.ExampleStoryView.as_view(), name="example-story"),
    path("seasons/map/", seasons.WholeMapView.as_view(), name="whole-map"),
    path("news/", news.NewsView.as_view(), name="news"),
    path("news/<int:number>/", news.NewsItemView.as_view(), name="news-item"),
    path("news/<int:number>/dismissal/", news.DismissalView.as_view(), name="dismissal"),
    path("copies/", sequels.CopiesView.as_view(), name="copies"),
    path("players/<int:number>/counters/", counters.CounterHistoryView.as_view(), name="counters"),
    path("dates/", dates.DatesView.as_view(), name="dates"),
    path("summary/", club_night.SummaryView.as_view(), name="summary"),
    path("pairings/", club_night.PairingsView.as_view(), name="pairings"),
    path("results/", club_night.ResultsView.as_view(), name="results"),
    path("simulation/", simulation.SimulationView.as_view(), name="simulation"),
    path("reminders/", reminders.RemindersView.as_view(), name="reminders"),
    path("desk/", desk.DeskView.as_view(), name="desk"),
    path("players/", seats.PlayersView.as_view(), name="players"),
    path("players/<int:number>/", seats.PlayerView.as_view(), name="player"),
    path("players/<int:number>/choices/", choices.ChoicesView.as_view(), name="choices"),
    path(
        "players/<int:number>/battles/", battles.PlayerBattlesView.as_view(), name="player-battles"
    ),
    path("players/<int:number>/handover/", handovers.HandoverLinkView.as_view(), name="handover"),
    path("players/<int:number>/link/", seat_links.PersonalLinkView.as_view(), name="seat-link"),
    path("players/<int:number>/account/", handovers.SeatHolderView.as_view(), name="seat-holder"),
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
    path("battles/<int:number>/date/", battle_dates.BattleDateView.as_view(), name="battle-date"),
    path("webhook/", webhooks.WebhookView.as_view(), name="webhook"),
    path("missions/", missions.PoolView.as_view(), name="pool"),
    path("organisers/", seats.OrganisersView.as_view(), name="organisers"),
    path("organisers/<str:username>/", seats.OrganiserView.as_view(), name="organiser"),
    path("invitation/", invitations.InvitationLinkView.as_view(), name="invitation-link"),
]

urlpatterns = [
    path("campaigns/<slug:slug>/", include(of_a_campaign)),
    path("campaigns/", listing.CampaignsView.as_view(), name="campaigns"),
    path("archives/", archives.ArchivesView.as_view(), name="archives"),
    path("archives/file/", archives.LargeArchivesView.as_view(), name="archives-file"),
    path("series/", listing.SeriesView.as_view(), name="series"),
    path("public-campaigns/", listing.PublicCampaignsView.as_view(), name="public-campaigns"),
    path("invitations/<slug:token>/", invitations.InvitationView.as_view(), name="invitation"),
    path("invitations/<slug:token>/join/", invitations.JoinView.as_view(), name="join"),
    path("invitations/<slug:token>/claim/", invitations.ClaimView.as_view(), name="claim"),
    path("handovers/<slug:token>/", handovers.OfferedSeatView.as_view(), name="offered-seat"),
    path("list-files/", lists.ListFileView.as_view(), name="list-files"),
    path("me/career/", sequels.CareerView.as_view(), name="career"),
    path("me/call-ups/", call_ups.CallUpsView.as_view(), name="call-ups"),
    path(
        "site/campaigns/<slug:slug>/deletion/",
        listing.OwnersDeletionView.as_view(),
        name="campaign-deletion",
    ),
    path("me/data/", departure.OwnDataView.as_view(), name="own-data"),
    path("me/deletion/", departure.DeletionView.as_view(), name="deletion"),
    path("me/calendar/", feeds.CalendarFeedView.as_view(), name="calendar-feed"),
    path("presets/", catalogue.PresetsView.as_view(), name="presets"),
    path("heraldry/", catalogue.HeraldryView.as_view(), name="heraldry"),
    path("generators/<slug:kind>/", catalogue.GeneratorView.as_view(), name="generator"),
    path("forecast/", dates.ForecastView.as_view(), name="forecast"),
]
