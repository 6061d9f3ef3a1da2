"""Which of a file's columns is which, from the words above them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

# Any but one that makes a score another than the match's.
_ASIDE = re.compile(r"(?i)\((?!(ht|hz|half.*|1st half|a?et|extra.time|pen.*|agg.*)\))[^()]*\)")


def plain(heading: str) -> str:
    """`Home Team`, `home_team` and `HomeTeam (full name)` are one heading."""
    letters = unicodedata.normalize("NFKD", _ASIDE.sub("", heading[:200])).casefold()
    return "".join(filter(str.isalnum, letters.replace("∑", "sum")))  # ∑FT is the aggregate of two legs


@dataclass(frozen=True)
class Columns:
    """For each column that Cupboard reads, its other names, the most telling first."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[Collection[str]]  # a header has all of one of these
    twins: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # a heading that stands once per side

    def found_in(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Several positions mean that the same heading stands several times."""
        places = defaultdict(list)
        for position, heading in enumerate(headings):
            places[plain(heading)].append(position)
        twinned = {name: places.pop(name) for name in self.twins if len(places.get(name, ())) == 2}
        found = {}
        for column, others in self.names.items():
            if name := next((name for name in (plain(column), *others) if name in places), None):
                found[column] = places[name]
        if "first_name" in found and "name" in found and plain(headings[found["name"][0]]) in _OF_A_PERSON:
            del found["name"]
        for name, positions in twinned.items():
            if found.keys().isdisjoint(self.twins[name]):
                found |= {column: [at] for column, at in zip(self.twins[name], positions, strict=True)}
        return found

    def are_enough(self, found: Collection[str]) -> bool:
        return any(all(column in found for column in needed) for needed in self.required)


def _for_side(side: int, *words: str, alone: bool = False) -> list[str]:
    """`score` gives homescore, scorehome, score1, team1score, scorea and so on."""
    own = (("home", "heim"), ("away", "visitor", "guest", "gast", "auswarts"))[side]
    marks = (f"{side + 1}", "ab"[side], ("one", "two")[side])
    names = [joined for word in words for one in own for joined in (one + word, word + one)]
    names += [word + mark for word in words for mark in marks]
    if alone:
        return [*names, *own]
    owners = [f"{kind}{mark}" for kind in ("team", "player", "p") for mark in marks] + [f"{own[0]}team"]
    return names + [owner + word for word in words for owner in owners]


_TEAM = (
    "team",
    "teamname",
    "player",
    "playername",
    "name",
    "mannschaft",
    "spieler",
    "club",
    "participant",
    "side",
)
_OF_A_PERSON = ("club", "username", "nickname", "gamertag")  # beside a first name, they are not the entrant's
_GOALS = ("score", "goals", "tore", "points", "pts", "games")
_PENALTIES = ("penalties", "pens", "penalty", "pen", "shootout")

RESULT_COLUMNS = Columns(
    {
        "home": [*_for_side(0, *_TEAM, alone=True), "local", "domicile", "p1"],
        "away": [*_for_side(1, *_TEAM, alone=True), "visitante", "exterieur", "opponent", "p2"],
        "home_score": ["fthg", "hg", *_for_side(0, *_GOALS)],
        "away_score": ["ftag", "ag", *_for_side(1, *_GOALS)],
        "score": [
            "ft",
            "fulltime",
            "finalscore",
            "result",
            "ergebnis",
            "endstand",
            "resultado",
            "resultat",
            "res",
            "tore",
        ],
        "home_penalties": _for_side(0, *_PENALTIES),
        "away_penalties": _for_side(1, *_PENALTIES),
        "penalties": ["pens", "p", "pso", "shootout", "penaltyshootout"],
        "extra_time": ["et", "aet", "afterextratime"],
        "forfeit": ["forfeited"],
        "games": ["gamescores"],
        "stage": ["phase"],
        "group": ["pool", "gruppe", "grupo", "groupe"],
        "round": [
            "roundnumber",
            "roundno",
            "matchday",
            "matchweek",
            "gameweek",
            "week",
            "wk",
            "spieltag",
            "runde",
        ],
        "date": ["matchdate", "datetime", "startsat", "datum", "fecha", "kickoff"],
        "time": ["kickofftime", "starttime", "ko", "uhrzeit", "zeit", "hora", "kickoff"],
        "home_seed": _for_side(0, "seed"),
        "away_seed": _for_side(1, "seed"),
    },
    required=[("home", "away")],
    twins=dict.fromkeys(_TEAM, ("home", "away")) | dict.fromkeys(_GOALS, ("home_score", "away_score")),
)

ENTRANT_COLUMNS = Columns(
    {
        "name": [
            *(
                "teamname",
                "playername",
                "yourname",
                "fullname",
                "displayname",
                "participantname",
                "entrantname",
            ),
            *("whatisyourname", "whatsyourname", "yourfullname", "entrant", "participant", "player", "team"),
            *("names", "entrants", "participants", "players", "teams", "nickname", "gamertag", "username"),
            *("spieler", "teilnehmer", "mannschaft", "nom", "nombre", "attendee", "club"),
        ],
        "first_name": ["givenname", "forename", "vorname", "prenom"],
        "last_name": ["surname", "familyname", "nachname"],
        "group": ["pool", "gruppe", "grupo", "groupe"],
        "seed": ["seeding", "seednumber"],
        "rating": ["elo", "elorating", "yourrating", "rtg"],
        "kind": [],
        "adjustment": ["pointsadjustment"],
    },
    required=[("name",), ("first_name", "last_name")],
)
