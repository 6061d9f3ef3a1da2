from django.urls import include, path

from tournaments.admin.passwords import ForgotPassword, ResetPassword
from tournaments.admin.staff import AcceptInvitation
from tournaments.pages.health import healthz

urlpatterns = [
    path("admin/", include("tournaments.admin.urls")),
    path("invitations/<str:key>/", AcceptInvitation.as_view(), name="invitation"),
    path("forgot-password/", ForgotPassword.as_view(), name="forgot_password"),
    path("reset/<str:key>/", ResetPassword.as_view(), name="reset_password"),
    path("api/v1/", include("tournaments.api.urls")),
    path("healthz", healthz),
    path("", include("tournaments.pages.urls")),
]
