"""Runs a league through the API."""

from tests.support.cup import Cup
from tests.support.requests import send
from tournaments.models import Division, Event, League, Season
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event


def named(names):
    return [{"name": name} for name in names]


class Club:
    def __init__(self, api, **details):
        self.api = api
        self.slug = send(api, "POST", "leagues/", {"name": "Club", **details}).json()["slug"]
        self.id = League.objects.get(slug=self.slug).pk

    def ask(self, method, route="", body=None):
        return send(self.api, method, f"leagues/{self.slug}/{route}", body)

    def do(self, method, route="", body=None):
        answer = self.ask(method, route, body)
        assert answer.status_code in (200, 201), answer.json()
        return answer.json()

    @property
    def document(self):
        return self.do("GET")

    def division(self, name, season=-1):
        return next(one for one in self.document["seasons"][season]["divisions"] if one["name"] == name)

    def division_id(self, name, season=-1):
        """It needs no document."""
        seasons = list(Season.objects.filter(league=self.id).values_list("pk", flat=True))
        return Division.objects.get(season=seasons[season], name=name).pk

    def round_robin(self, name, players, **more):
        """One letter is one player."""
        self.do("POST", "seasons/1/divisions/", {"name": name, "players": named(players), **more})
        return self.event_of(name)

    def event_of(self, division, season=-1):
        return Cup(Event.objects.filter(division=self.division_id(division, season)).earliest("id"))

    def series(self, name="Series", **more):
        self.do("POST", "seasons/1/divisions/", {"name": name, "kind": "series", **more})
        return self

    def night(self, players, format_name="single-elimination", start=True, **more):
        body = {"name": "Night", "format": format_name, "entrants": named(players), **more}
        slug = self.do("POST", f"divisions/{self.division_id('Series')}/events/", body)["slug"]
        cup = Cup(Event.objects.get(slug=slug))
        if start:
            start_event(cup.id, by=COMMAND_LINE)
        return cup

    def table(self, division, *columns, season=-1):
        rows = self.division(division, season)["standings"]
        return [tuple(row[column] for column in columns) if columns[1:] else row[columns[0]] for row in rows]

    @property
    def players(self):
        return {player["name"]: player["id"] for player in self.document["players"]}

    def player(self, name):
        return self.do("GET", f"players/{self.players[name]}/")

    def ratings(self, game=None):
        lists = [one["players"] for one in self.document["ratings"] if one["game"] == game]
        return {row["name"]: row["rating"] for rows in lists for row in rows}

    def nights(self, first, **more):
        return self.do("PUT", "seasons/1/nights/", {"first": first, **more})

    def fixtures(self, season=1):
        return self.do("GET", f"seasons/{season}/fixtures/")
