"""Tells a game to one of its players: where they are, what has just happened, and how it ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from games.core.game import Step
from tournaments.hosts.replay import Replay

Document: TypeAlias = Mapping[str, Any]  # the board, or a part of it
Mood: TypeAlias = Literal["won", "lost", "news"]

_MOST_ON_SCREEN = 3


class Head(NamedTuple):
    stage: str
    opponent: str = ""
    standing: str = ""
    table: int | None = None  # where they are to play, in a room


class Ask(NamedTuple):
    """What is asked of the player now. A `prompt` takes the place of the seat's own."""

    text: str = ""
    step: str = ""  # changes when they come to another kind of choice
    prompt: str = ""


class Verdict(NamedTuple):
    mood: Mood
    text: str
    lines: Sequence[str] = ()

    def adding(self, *lines: str) -> "Verdict":
        return self._replace(lines=[*self.lines, *filter(None, lines)])


class Moment(NamedTuple):
    """A match or an announcement, which is shown until it is acknowledged."""

    id: str
    title: str
    replay: Replay | None
    verdict: Verdict | None  # None while the match waits for a choice
    match: Document | None = None


class Tale(NamedTuple):
    head: Head
    ask: Ask
    moments: Sequence[Moment]  # in the order in which they happened
    result: Verdict | None  # at a table, of their last match
    ending: Verdict | None


class Surroundings(Protocol):
    """These are read only when asked for, since a move against the clock must not wait for the board."""

    @property
    def board(self) -> Document: ...

    @property
    def own_matches(self) -> Sequence[Document]: ...

    @property
    def may_play_again(self) -> bool: ...

    @property
    def is_undecided(self) -> bool: ...


def place_text(rank: int, among: int, *, shared: bool = False) -> str:
    about = {"place": ordinal(rank), "among": among}
    return (_("joint %(place)s of %(among)d") if shared else _("%(place)s of %(among)d")) % about


def listed(names: Sequence[str]) -> str:
    last = {"others": ", ".join(names[:-1]), "last": "".join(names[-1:])}
    return _("%(others)s and %(last)s") % last if names[1:] else last["last"]


def latest_of(matches: Sequence[Document]) -> list[Document]:
    """Return the last that was really played, and the walkovers that directly follow it.

    A leaver's matches are all decided at once, but each is news only when its turn comes.
    """
    played = [
        at for at, match in enumerate(matches) if match["status"] == "done" and not match["by_withdrawal"]
    ]
    since = (match for match in matches[played[-1] if played else 0 :] if match["status"] != "bye")
    return list(takewhile(lambda match: match["status"] == "done", since))


def _latest_round(matches: Sequence[Document]) -> list[Document]:
    return [match for match in matches if match["label"] == matches[-1]["label"]]


@dataclass(frozen=True)
class Story:
    """Each game has its own. The class's methods tell what is public."""

    seat: Document
    around: Surroundings

    scene: ClassVar[str]

    def tell(self) -> Tale:
        last = None if self.is_online else self.last_match
        result = self.verdict_on(last) if last else None
        ending = self.ending() if self.is_over else None
        ask = Ask() if self.has_left else self.ask()  # the seat's own prompt says that
        head = self.head()._replace(table=self._table_to_go_to)
        return Tale(head, ask, list(filter(None, self.moments())), result, ending)

    def head(self) -> Head:
        raise NotImplementedError

    def ask(self) -> Ask:
        return Ask(self.view.get("hint") or "") if self.seat["actions"] else Ask()

    def moments(self) -> Sequence[Moment | None]:
        """Return those that the player may not have seen yet."""
        return [self.moment_for(match) for match in latest_of(self.around.own_matches)]

    def ending(self) -> Verdict | None:
        placings = self.board["placings"]
        winners = listed([row["name"] for row in placings if row["rank"] == 1])
        about = {"names": winners}
        rank = next((row["rank"] for row in placings if row["entrant"] == self.entrant), None)
        is_shared = sum(row["rank"] == rank for row in placings) > 1
        came = _("You were %s.") if self.board["finished_early"] else _("You came %s.")
        place = came % place_text(rank, len(placings), shared=is_shared) if rank else ""
        are_all_level = bool(placings[1:]) and placings[-1]["rank"] == 1
        if not winners or are_all_level or self.around.is_undecided:
            verdict = Verdict("news", _("It ended with no winner"))
        elif rank == 1 and not is_shared:
            verdict = Verdict("won", _("You win!"))
        elif sum(row["rank"] == 1 for row in placings) > 1:
            verdict = Verdict("won" if rank == 1 else "lost", _("%(names)s share first place") % about)
        else:
            verdict = Verdict("lost", _("%(names)s wins") % about)
        return verdict.adding(place, self.ended_early, *self.why())

    @property
    def ended_early(self) -> str:
        return _("The organiser ended it, with places as they stood.") if self.board["finished_early"] else ""

    def why(self) -> Sequence[str]:
        """Return what decided the winner, and the player's place."""
        return ()

    def verdict_on(self, match: Document) -> Verdict:
        """Return a finished match's result, with what it earned the player and where they now stand."""
        return self.outcome(match, self.entrant)

    def moment_for(self, match: Document | None) -> Moment | None:
        """A result from a table, which the player saw for themselves, makes none."""
        if match is None or not (self.is_online or "account" in match):
            return None
        return Moment(self.id_of(match), match["label"], self.replay_of(match), self.verdict_on(match), match)

    @property
    def board(self) -> Document:
        return self.around.board

    @property
    def view(self) -> Document:
        view: Document = self.seat["view"]
        return view

    @property
    def entrant(self) -> int | None:
        entrant: int | None = self.seat["entrant"]
        return entrant

    @property
    def is_online(self) -> bool:
        return bool(self.seat["mode"] == "online")

    @property
    def is_over(self) -> bool:
        return bool(self.seat["event"]["status"] == "finished")

    @property
    def has_left(self) -> bool:
        return any(one["withdrawn"] for one in self.board["entrants"] if one["id"] == self.entrant)

    @property
    def last_match(self) -> Document | None:
        return next(iter(latest_of(self.around.own_matches)), None)

    @property
    def next_match(self) -> Document | None:
        return next(
            (m for m in self.around.own_matches if m["status"] in ("ready", "playing", "waiting")), None
        )

    @property
    def _table_to_go_to(self) -> int | None:
        match = None if self.is_online or self.is_over else self.next_match
        return match["table"] if match and match["status"] != "waiting" else None

    def opponent_in(self, match: Document | None) -> str:
        sides = match["sides"] if match else ()
        return next((side["name"] or "" for side in sides if side["entrant"] != self.entrant), "")

    def own_row(self) -> tuple[Document, int] | None:
        """Return their row in their latest table, and how many rows there are."""
        tables = (group["standings"] for stage in self.board["stages"][::-1] for group in stage["groups"])
        return next(
            ((row, len(rows)) for rows in tables for row in rows if row["entrant"] == self.entrant), None
        )

    def own_place(self) -> str:
        """Empty until they have played."""
        found = self.own_row()
        if not (found and found[0]["played"] and found[1] > 1):
            return ""
        return place_text(found[0]["rank"], found[1], shared=found[0]["shared"])

    # What is public

    @classmethod
    def moment_of(cls, board: Document, match: Document) -> Moment | None:
        """Return a match that Cupboard played, as anyone may watch it."""
        if replay := cls.replay_of(match):
            return Moment(cls.id_of(match), match["label"], replay, cls.outcome(match, None), match)
        return None

    @classmethod
    def on_screen(cls, board: Document) -> list[Moment]:
        """Return a few: first of the latest round that people played, since bots may be a round ahead."""
        people = {one["id"] for one in board["entrants"] if one["kind"] == "human"}
        told = [match for stage in board["stages"] for match in stage["matches"] if "account" in match]
        theirs = _latest_round([m for m in told if any(side["entrant"] in people for side in m["sides"])])
        others = [match for match in _latest_round(told) if match not in theirs]
        if theirs and others and theirs[-1]["label"] != others[-1]["label"]:
            theirs = theirs[1 - _MOST_ON_SCREEN :]  # or a final between bots might never be shown
        shown = [*theirs[-_MOST_ON_SCREEN:], *reversed(others)][:_MOST_ON_SCREEN]
        return [moment for match in shown if (moment := cls.moment_of(board, match))]

    @staticmethod
    def id_of(match: Document) -> str:
        """It lasts from a match's first step to its result, but changes if a worker plays it again."""
        sides = "-".join(str(side["entrant"]) for side in match["sides"])
        return f"{match['number']}-{sides}" + (f"-{match['version']}" if match["simulated"] else "")

    @classmethod
    def replay_of(cls, match: Document, steps: Sequence[Step] | None = None, start: int = 0) -> Replay | None:
        steps = match.get("account") if steps is None else steps
        return Replay(cls.scene, [side["name"] for side in match["sides"]], steps, start) if steps else None

    @classmethod
    def outcome(cls, match: Document, entrant: int | None) -> Verdict:
        """Return who won, as that entrant would put it. Anyone else has the winner first."""
        is_own = entrant is not None and entrant in (side["entrant"] for side in match["sides"])
        leading = entrant if is_own else match["winner"]
        first, second = sorted(match["sides"], key=lambda side: side["entrant"] != leading)
        about = {"first": first["name"], "second": second["name"], "score": cls.score_of(first, second)}
        mood: Mood = "news"
        if first["forfeit"] and second["forfeit"]:
            text = _("Neither %(first)s nor %(second)s played")
        elif match["winner"] is None and is_own:
            text = _("You drew %(score)s with %(second)s")
        elif match["winner"] is None:
            text = _("%(first)s drew %(score)s with %(second)s")
        elif not is_own:
            text = _("%(first)s won %(score)s against %(second)s")
        elif match["winner"] == entrant:
            mood, text = "won", _("You won %(score)s against %(second)s")
        else:
            mood, text = "lost", _("You lost %(score)s to %(second)s")
        return Verdict(mood, (text % about).replace("  ", " "))

    @classmethod
    def score_of(cls, first: Document, second: Document) -> str:
        if first["forfeit"] or second["forfeit"]:
            return _("by forfeit")
        if first["penalties"] is None or first["score"] != second["score"]:
            return f"{first['score']}–{second['score']}"
        return _("%s on penalties") % f"{first['penalties']}–{second['penalties']}"
