from django.contrib import admin
from django.urls import include, path

from tournaments.admin.home import Home
from tournaments.admin.staff import AcceptInvitation
from tournaments.pages.health import healthz

urlpatterns = [
    path("admin/", admin.site.admin_view(Home.as_view())),  # in place of the list of models
    path("admin/", admin.site.urls),
    path("invitations/<str:key>/", AcceptInvitation.as_view(), name="invitation"),
    path("api/v1/", include("tournaments.api.urls")),
    path("healthz", healthz),
    path("", include("tournaments.pages.urls")),
]
