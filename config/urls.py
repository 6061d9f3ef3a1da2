from django.urls import include, path

from tournaments.admin.staff import AcceptInvitation
from tournaments.pages.health import healthz

urlpatterns = [
    path("admin/", include("tournaments.admin.urls")),
    path("invitations/<str:key>/", AcceptInvitation.as_view(), name="invitation"),
    path("api/v1/", include("tournaments.api.urls")),
    path("healthz", healthz),
    path("", include("tournaments.pages.urls")),
]
