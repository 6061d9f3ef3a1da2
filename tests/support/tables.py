"""A started event at tables of several, with its players' own links."""

from django.urls import reverse

from tests.support.requests import send
from tournaments.models import Event, Participant


class Tables:
    def __init__(self, api, format_name, size, **options):
        self.api = api
        entrants = [{"name": f"P{n}"} for n in range(1, size + 1)]
        body = {"name": "Night", "format": format_name, "options": options, "entrants": entrants}
        assert send(api, "POST", "events/", body | {"random_seed": "night"}).status_code == 201
        assert send(api, "POST", "events/night/start/").status_code == 200
        self.event = Event.objects.get()

    def matches(self, status="ready"):
        stages = self.api.get("/api/v1/events/night/board/").json()["stages"]
        return [match for stage in stages for match in stage["matches"] if match["status"] == status]

    def url(self, name, *more):
        return reverse(f"admin:{name}", args=[self.event.pk, *more])

    def key(self, side):
        return Participant.objects.get(entrant=side["entrant"]).key


def names(match):
    return [side["name"] for side in match["sides"]]


def results(match):
    return [(side["score"], side["place"]) for side in match["sides"]]


def typed(match, scores=(), places=()):
    """The desk's form, or a seat's."""
    fields = {f"score_{seat}": score for seat, score in enumerate(scores)}
    return {"version": match["version"], **fields, **{f"place_{at}": one for at, one in enumerate(places)}}
