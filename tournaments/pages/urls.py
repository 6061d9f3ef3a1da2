from django.urls import path

from tournaments.pages import views

urlpatterns = [
    path("", views.event_list, name="events"),
    path("events/<slug:slug>/", views.event_page, name="event"),
]
