from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from tournaments.api import events, matches
from tournaments.api.errors import unknown_route

app_name = "api"
urlpatterns = [
    path("events/", events.EventList.as_view()),
    path("events/<slug:slug>/board/", events.EventBoard.as_view(), name="board"),
    path("events/<slug:slug>/start/", events.EventStart.as_view()),
    path("events/<slug:slug>/decisions/", events.EventDecisions.as_view()),
    path("events/<slug:slug>/adjustments/", events.EventAdjustments.as_view()),
    path("matches/<int:id>/result/", matches.MatchResult.as_view()),
    path("matches/<int:id>/simulate/", matches.MatchSimulation.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="api:schema"), name="docs"),
    re_path("", unknown_route),
]
