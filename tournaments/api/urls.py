from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from tournaments.api import entrants, events, history, matches, seats, swiss
from tournaments.api.errors import unknown_route

app_name = "api"
urlpatterns = [
    path("events/", events.EventList.as_view()),
    path("events/<slug:slug>/board/", events.EventBoard.as_view(), name="board"),
    path("events/<slug:slug>/stream/", events.EventStream.as_view(), name="stream"),
    path("events/<slug:slug>/start/", events.EventStart.as_view()),
    path("events/<slug:slug>/decisions/", events.EventDecisions.as_view()),
    path("events/<slug:slug>/adjustments/", events.EventAdjustments.as_view()),
    path("events/<slug:slug>/finish/", events.EventFinish.as_view()),
    path("events/<slug:slug>/reopen/", events.EventReopen.as_view()),
    path("events/<slug:slug>/history/", history.History.as_view()),
    path("events/<slug:slug>/history/<int:id>/undo/", history.Undo.as_view()),
    path("events/<slug:slug>/totals/", entrants.Totals.as_view()),
    path("events/<slug:slug>/seeds/", entrants.Seeds.as_view()),
    path("events/<slug:slug>/entrants/", entrants.Entrants.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/", entrants.OneEntrant.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/withdraw/", entrants.Withdraw.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/reinstate/", entrants.Reinstate.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/substitute/", entrants.Substitute.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/take-bye/", swiss.TakeBye.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/sit-outs/<int:round>/", swiss.SitOuts.as_view()),
    path("events/<slug:slug>/entrants/<int:id>/facts/", entrants.Facts.as_view()),
    path("events/<slug:slug>/seats/", seats.Links.as_view()),
    path("events/<slug:slug>/seats/<int:id>/", seats.HandOver.as_view()),
    path("events/<slug:slug>/seats/<int:id>/revoke/", seats.Revoke.as_view()),
    path("seats/<str:key>/", seats.OwnSeat.as_view()),
    path("seats/<str:key>/actions/", seats.Actions.as_view()),
    path("seats/<str:key>/matches/<int:id>/simulate/", seats.OwnSimulation.as_view()),
    path("seats/<str:key>/stream/", seats.SeatStream.as_view(), name="seat_stream"),
    path("events/<slug:slug>/rounds/", swiss.Rounds.as_view()),
    path("matches/<int:id>/swap/", swiss.Swap.as_view()),
    path("matches/<int:id>/result/", matches.MatchResult.as_view()),
    path("matches/<int:id>/simulate/", matches.MatchSimulation.as_view()),
    path("leagues/", include("tournaments.api.leagues.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="api:schema"), name="docs"),
    re_path("", unknown_route),
]
