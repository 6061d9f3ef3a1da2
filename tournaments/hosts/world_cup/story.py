"""Tells the World Cup game to a manager: the groups, and then the knockout a round at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.world_cup.managers import BANK
from games.world_cup.scoring import Finish
from tournaments.hosts.replay import Replay
from tournaments.hosts.story import Ask, Document, Head, Moment, Mood, Story, Verdict, listed, place_text
from tournaments.hosts.world_cup.steps import from_the_board, from_the_view, result_of, steps_of

_THROUGH, _OUT = "through", "out"


class _Game(NamedTuple):
    """A group or a knockout game that has been decided."""

    label: str
    fields: Sequence[Document]
    fates: Sequence[str] = ()  # of each field's team


class _Round(NamedTuple):
    id: str
    title: str
    games: Sequence[_Game]


class WorldCupStory(Story):
    scene = "games/world_cup/_scene.html"

    def head(self) -> Head:
        teams = self.view.get("teams", ())
        about = {"left": sum(not team["eliminated"] for team in teams), "all": len(teams)}
        standing = _("%(left)d of your %(all)d teams still in") % about if teams and not self.is_over else ""
        others = [one["name"] for one in self.board["managers"] if one["name"] != self.seat["name"]]
        against = listed(others) if len(others) < 3 else _("%d managers") % len(others)
        if self.is_over:
            return Head(_("Game over"), "", self._own_rank())
        groups = (match for stage in self.board["stages"][:1] for match in stage["matches"])
        in_groups = any(match["status"] != "done" for match in groups)
        if in_groups and self._is_asked_for_a_knockout_card:
            return Head(_("Knockout card"), against, standing)
        return Head(_("Groups") if in_groups else _("Knockout"), against, standing)

    @property
    def _is_asked_for_a_knockout_card(self) -> bool:
        games = (game for games in self.view.get("rounds", ()) for game in games)
        halves = {half["field"] for game in games for half in game["halves"]}
        return any(action.get("field") in halves for action in self.seat["actions"])

    def ask(self) -> Ask:
        if self.seat["actions"]:
            return Ask(self.view["hint"], self.view["hint"])
        teams = self.view.get("teams", ())
        if teams and not self.is_over and all(team["eliminated"] for team in teams):
            return Ask(_("All your teams are eliminated."), prompt=_("You are out."))
        return Ask()

    def moments(self) -> Sequence[Moment | None]:
        if not self.is_online:
            return [*self.on_screen(self.board)]
        rounds, gone, moments = list(_rounds(self.view)) if self.view else [], 0, []
        for one in rounds:
            through, out = (_own_teams(one, fate) for fate in (_THROUGH, _OUT))
            gone += len(out)
            verdict = self._verdict(one, through, out, len(self.view["teams"]) - gone)
            moments.append(Moment(one.id, one.title, _replay(self.scene, self._in_order(one)), verdict))
        return moments

    def _in_order(self, one: _Round) -> Sequence[_Game]:
        """Return its games with the one that the verdict is about last, since that stays in view."""
        if len(one.games) != 2 or self._is_the_last(one):
            return one.games
        return sorted(one.games, key=lambda game: any(field["team"]["yours"] for field in game.fields))

    def _is_the_last(self, one: _Round) -> bool:
        return bool(one.games[-1].label == self.view["rounds"][-1][-1]["label"])

    def _verdict(self, one: _Round, through: Sequence[str], out: Sequence[str], left: int) -> Verdict:
        lines = [_("Through: %s.") % listed(through)] * bool(through) + [_("Out: %s.") % listed(out)] * bool(
            out
        )
        if self._is_the_last(one):
            champion = min(one.games[-1].fields, key=lambda field: field["place"])["team"]
            yours = (game for game in one.games if any(field["team"]["yours"] for field in game.fields))
            own = [f"{game.label}: {result_of(game.fields)}." for game in yours]
            mood: Mood = "won" if champion["yours"] else "lost"
            return Verdict(mood, _("%s are the champions") % champion["name"], [_owner_told(champion), *own])
        if through:
            about = {"through": len(through), "all": len(through) + len(out)}
            return Verdict("won", _("%(through)d of your %(all)d went through") % about, lines)
        if not out:
            winners = [
                min(game.fields, key=lambda field: field["place"])["team"]["name"] for game in one.games
            ]
            return Verdict("news", _("%s go through") % listed(winners), [_("None of your teams played.")])
        if len(one.games) == 2:
            return Verdict("lost", _("You missed the final"), [_("%s play for third place.") % listed(out)])
        return Verdict("lost", _("You are out") if not left else _("None of yours went through"), lines)

    def ending(self) -> Verdict | None:
        summary = self.board["game"]["summary"]
        about = {"name": summary["winner"], "team": summary["champion"]}
        if summary["champion"] is None:
            verdict = Verdict("news", _("It ended with no champion"))
        elif summary["winner"] is None:
            verdict = Verdict("news", _("%(team)s are the champions") % about)
        elif summary["winner"] == BANK:
            verdict = Verdict(
                "news", _("No manager wins"), [_("The champions, %(team)s, are a bank team.") % about]
            )
        elif summary["winner"] == self.seat["name"]:
            verdict = Verdict("won", _("You win, with %(team)s!") % about)
        else:
            verdict = Verdict("lost", _("%(name)s wins, with %(team)s") % about)
        if not (own := self._own_row()) or not own["rank"]:
            return verdict.adding(self.ended_early)
        best = (
            _("Managers are ranked by how far their best team got.") + " " + _best_told(Finish(own["best"]))
        )
        return verdict.adding(_("You came %s.") % self._own_rank(), self.ended_early, best)

    def _own_row(self) -> Document | None:
        rows = self.board["game"]["summary"]["managers"]
        return next((row for row in rows if row["name"] == self.seat["name"]), None)

    def _own_rank(self) -> str:
        rows, own = self.board["game"]["summary"]["managers"], self._own_row()
        if not (own and own["rank"]):
            return ""
        return place_text(own["rank"], len(rows), shared=sum(row["rank"] == own["rank"] for row in rows) > 1)

    @classmethod
    def moment_of(cls, board: Document, match: Document) -> Moment | None:
        label = _("Group %s") % match["group"] if match["group"] else match["label"]
        fields: Sequence[Document] = from_the_board(board, match)
        if (play := board["game"]["play"]) and match["status"] == "done":
            names = {side["name"] for side in match["sides"]}
            games = (game for one in _rounds(play["view"], whole=False) for game in one.games)
            fields = next(g.fields for g in games if {field["team"]["name"] for field in g.fields} == names)
        if not fields:
            return None
        replay = _replay(cls.scene, [_Game(label, fields)])
        return Moment(cls.id_of(match), label, replay, Verdict("news", result_of(fields)))

    @classmethod
    def on_screen(cls, board: Document) -> list[Moment]:
        if play := board["game"]["play"]:
            rounds = list(_rounds(play["view"]))
            return [
                Moment(one.id, one.title, _replay(cls.scene, one.games), None) for one in rounds[1:] or rounds
            ]
        matches = (match for stage in board["stages"] for match in stage["matches"])
        return [moment for match in matches if (moment := cls.moment_of(board, match))][-1:]


def _rounds(view: Document, *, whole: bool = True) -> Iterator[_Round]:
    """Yield those that are wholly decided, or else as much of each as is."""
    if not whole or all(field["place"] for group in view["groups"] for field in group["fields"]):
        groups = [
            _Game(
                _("Group %s") % group["name"],
                [from_the_view(field, field["place"]) for field in group["fields"]],
                [_OUT if field["knocked_out"] else _THROUGH for field in group["fields"]],
            )
            for group in view["groups"]
            if group["fields"][0]["place"]
        ]
        yield _Round("groups", _("Groups"), groups)
    for number, games in enumerate(view["rounds"], 1):
        if not whole or all(game["decided"] for game in games):
            decided = [
                _Game(
                    game["label"],
                    [from_the_view(half, 2 - half["won"]) for half in game["halves"]],
                    [_THROUGH if half["won"] else _OUT for half in game["halves"]],
                )
                for game in games
                if game["decided"]
            ]
            yield _Round(f"round-{number}", games[-1]["label"], decided)


def _own_teams(one: _Round, wanted: str) -> list[str]:
    teams = (
        (field["team"], fate)
        for game in one.games
        for field, fate in zip(game.fields, game.fates, strict=True)
    )
    return [team["name"] for team, fate in teams if team["yours"] and fate == wanted]


def _best_told(finish: Finish) -> str:
    return {
        Finish.CHAMPION: _("Yours won the final."),
        Finish.RUNNER_UP: _("Yours was the runner-up."),
        Finish.THIRD: _("Yours took third place."),
        Finish.FOURTH: _("Yours took fourth place."),
        Finish.QUARTER_FINAL: _("Yours reached the quarter-finals."),
        Finish.FINAL_SIXTEEN: _("Yours reached the round of 16."),
        Finish.GROUPS: _("Yours got no further than its group."),
    }[finish]


def _owner_told(team: Document) -> str:
    if team["yours"]:
        return _("They are your team.")
    return (
        _("They are a bank team.") if team["manager"] == BANK else _("Their manager is %s.") % team["manager"]
    )


def _replay(scene: str, games: Sequence[_Game]) -> Replay:
    return Replay(scene, (), [step for game in games for step in steps_of(game.label, game.fields)])
