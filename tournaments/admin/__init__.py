"""The organisers' admin. Its forms call the services and never save a model themselves."""

from django.contrib import admin
from django.contrib.auth.models import Group

from tournaments.admin.accounts import ApiTokenAdmin, UserAdmin
from tournaments.admin.events import EventAdmin
from tournaments.admin.leagues.listing import LeagueAdmin
from tournaments.admin.packs import SavedPackAdmin
from tournaments.models import ApiToken, Event, League, SavedPack, User

admin.site.unregister(Group)  # access follows an event's memberships, not permission groups
admin.site.register(ApiToken, ApiTokenAdmin)
admin.site.register(Event, EventAdmin)
admin.site.register(League, LeagueAdmin)
admin.site.register(SavedPack, SavedPackAdmin)
admin.site.register(User, UserAdmin)
