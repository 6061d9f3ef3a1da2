from django.contrib import admin
from django.urls import path

from tournaments.admin.home import Home
from tournaments.admin.mail import ForgetFailedMail, MailPage
from tournaments.admin.passwords import MakeResetLink, OwnAddress
from tournaments.admin.playing import PlayNow

_LEFT_OUT = {
    "index",  # a list of models
    "autocomplete",  # which no form uses
    "view_on_site",  # it tells any organiser the address of any row, and a seat's address is its key
}

admin.autodiscover()

app_name = "admin"
urlpatterns = [
    path("", admin.site.admin_view(Home.as_view()), name="index"),
    path("games/", admin.site.admin_view(PlayNow.as_view()), name="games"),
    path("email/", admin.site.admin_view(OwnAddress.as_view()), name="own_address"),
    path("mail/", admin.site.admin_view(MailPage.as_view()), name="mail"),
    path("mail/clear/", admin.site.admin_view(ForgetFailedMail.as_view()), name="forget_mail"),
    path(
        "tournaments/user/<int:user_id>/reset-link/",
        admin.site.admin_view(MakeResetLink.as_view()),
        name="reset_link",
    ),
    *(pattern for pattern in admin.site.get_urls() if getattr(pattern, "name", None) not in _LEFT_OUT),
]
