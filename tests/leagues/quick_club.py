"""A league that is set up through the services, since the API answers each step with the whole league."""

from tests.support.club import Club
from tests.support.cup import Cup
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.accounts import organiser_named
from tournaments.services.actors import Actor
from tournaments.services.events.setup import Details
from tournaments.services.leagues.divisions import NewDivision, add_division
from tournaments.services.leagues.leagues import create_league


class QuickClub(Club):
    def __init__(self, api, **details):
        self.api, self.actor = api, Actor.of(organiser_named("owner"))
        league = create_league(Details("Club", **details), by=self.actor)
        self.id, self.slug = league.pk, league.slug

    def _add(self, new):
        return add_division(self.id, 1, new, by=self.actor)

    def round_robin(self, name, players, options=None, stages=None, **rules):
        options = (options or {}) | ({"stages": stages} if stages else {})
        new = NewDivision(name, "round-robin", [*map(NewEntrant, players)], rules, options)
        return Cup(self._add(new).events.get())

    def series(self, name="Series", **rules):
        self._add(NewDivision(name, "series", rules=rules))
        return self
