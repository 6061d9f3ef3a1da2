from django.urls import path

from tournaments.pages import moves, seats, views

urlpatterns = [
    path("", views.event_list, name="events"),
    path("events/<slug:slug>/", views.event_page, name="event"),
    path("events/<slug:slug>/moves/", moves.event_moves, name="moves"),
    path("events/<slug:slug>/matches/<int:match>/moves/", moves.event_moves, name="match_moves"),
    path("seats/<str:key>/", seats.seat_page, name="seat"),
    path("seats/<str:key>/moves/", moves.seat_moves, name="seat_moves"),
    path("seats/<str:key>/matches/<int:match>/moves/", moves.seat_moves, name="seat_match_moves"),
]
