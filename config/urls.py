from django.contrib import admin
from django.urls import include, path

from tournaments.pages.health import healthz

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("tournaments.api.urls")),
    path("healthz", healthz),
    path("", include("tournaments.pages.urls")),
]
