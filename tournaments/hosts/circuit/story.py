"""Tells a game of rounds and a final."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from django.utils.translation import gettext as _

from tournaments.hosts.circuit.boards import game_in_pod, pods_of, pods_with
from tournaments.hosts.story import (
    Ask,
    Document,
    Head,
    Moment,
    Story,
    Surroundings,
    Tale,
    Verdict,
    latest_of,
    listed,
)


@dataclass(frozen=True)
class _InPod:
    """What surrounds a player, with one pod for the whole event."""

    event: Surroundings
    pod: Document

    @cached_property
    def board(self) -> Document:
        return game_in_pod(self.event.board, self.pod)

    @cached_property
    def own_matches(self) -> Sequence[Document]:
        ids = {match["id"] for stage in self.board["stages"] for match in stage["matches"]}
        return [match for match in self.event.own_matches if match["id"] in ids]

    @property
    def may_play_again(self) -> bool:
        return self.event.may_play_again

    @property
    def is_undecided(self) -> bool:
        return self.event.is_undecided


class CircuitStory(Story):
    rounds: ClassVar[int]

    def points_text(self, points: int) -> str:
        raise NotImplementedError

    def earned(self, match: Document) -> Sequence[str]:
        """Return what one of the rounds' matches brought the player, and where they now stand."""
        raise NotImplementedError

    def standing(self) -> str:
        raise NotImplementedError

    def counted_at_the_end(self) -> Sequence[str]:
        return ()

    def outright(self) -> str:
        """Return why there was no final."""
        raise NotImplementedError

    def tell(self) -> Tale:
        """Where there are pods it tells their latest game, and until they play in it how they got there."""
        if not (pods := pods_with(self.board, self.entrant)):
            return super().tell()
        latest = self._within(pods[-1])
        tale = latest.tell()
        if pods[1:] and latest.last_match is None and not self.is_over:
            afresh = _("You start afresh in: %s.") % pods[-1]["name"]
            through = Verdict("won", _("You are through")).adding(
                afresh, self._within(pods[-2])._left_behind()
            )
            news = Moment(f"through-{pods[-1]['stage']}", pods[-2]["name"], None, through)
            before = [*filter(None, self._within(pods[-2]).final_moments()), news] if self.is_online else []
            return tale._replace(moments=[*before, *tale.moments], result=None if self.is_online else through)
        if self.is_over and tale.ending and pods[-1]["group"]:
            ending = self.ending()
            return tale._replace(ending=ending and ending.adding(latest._own_points()))
        return tale

    def _within(self, pod: Document) -> Self:
        return replace(self, around=_InPod(self.around, pod))

    def head(self) -> Head:
        match = self.next_match
        if self.is_over or not self.board["stages"]:
            return Head(_("Game over") if self.is_over else _("Not started"), "", self.standing())
        if match is None:
            title = _("The final") if self.final else _("After the rounds")
            return Head(self._with_its_pod(title), "", self.standing())
        return Head(self.title_of(match), self.opponent_in(match), self.standing())

    def ask(self) -> Ask:
        pod = self.board.get("pod")
        if pod and pod["group"] and pod["going_on"] is not None and not self.is_over:
            if self.entrant in pod["going_on"]:
                text = _("Your next game starts here, once the other pods have finished.")
                return Ask(text, prompt=_("You are through."))
            names = [one["name"] for one in self.board["entrants"] if one["id"] in pod["going_on"]]
            return Ask(_("Going on: %s.") % listed(names), prompt=_("You are out."))
        if self.final and not (self.is_over or self.is_a_finalist):
            goes_on = (found := self.own_row()) and found[0]["qualifying"]
            prompt = _("You are through.") if goes_on else _("You are out.")
            return Ask(_("%s play the final.") % self._finalists(), prompt=prompt)
        if self.is_a_finalist and not self.seat["actions"] and (stakes := self._stakes()):
            return Ask(stakes)
        return super().ask()

    def moments(self) -> Sequence[Moment | None]:
        played = latest_of([match for match in self.around.own_matches if match["group"] is not None])
        return [*map(self.moment_for, played), self._announcement(), *self.final_moments()]

    def moment_for(self, match: Document | None) -> Moment | None:
        moment = super().moment_for(match)
        return moment._replace(title=self.title_of(match)) if moment and match else None

    def final_moments(self) -> Sequence[Moment | None]:
        return [self.moment_for(self.final)] if self.final and self.final["status"] == "done" else []

    def verdict_on(self, match: Document) -> Verdict:
        verdict = super().verdict_on(match)
        return (
            verdict if match["group"] is None or not self.own_row() else verdict.adding(*self.earned(match))
        )

    def why(self) -> Sequence[str]:
        if pods := pods_of(self.board):  # for someone who didn't reach the final game
            return () if pods[-1]["group"] else self._within(pods[-1]).why()
        if self.final and self.final["status"] == "done":
            return [_("The final: %s.") % self.outcome(self.final, None).text, self._own_points()]
        if not self.board["stages"][0]["groups"][0]["standings"][1:]:
            return [_("Nobody was left to play a final against.")]
        if self.board["game"]["summary"]["won_outright"]:
            return [self.outright(), self._table(), *self.counted_at_the_end()]
        return [self._table()]

    def title_of(self, match: Document) -> str:
        about = {"number": match["round"], "rounds": self.rounds}
        is_the_final = match["group"] is None
        return self._with_its_pod(
            _("The final") if is_the_final else _("Round %(number)d of %(rounds)d") % about
        )

    def _with_its_pod(self, title: str) -> str:
        return f"{pod['name']} · {title}" if (pod := self.board.get("pod")) else title

    @property
    def final(self) -> Document | None:
        """Once both finalists are known."""
        matches = (match for stage in self.board["stages"][1:] for match in stage["matches"])
        return next((m for m in matches if all(side["entrant"] for side in m["sides"])), None)

    @property
    def is_a_finalist(self) -> bool:
        return bool(self.final and self.entrant in (side["entrant"] for side in self.final["sides"]))

    @property
    def ledger(self) -> Sequence[Document]:
        """It is empty in a game that they didn't reach."""
        own: Document = next((one for one in self.board["entrants"] if one["id"] == self.entrant), {})
        lines: Sequence[Document] = own.get("details", {}).get("ledger", ())
        return lines

    def _announcement(self) -> Moment | None:
        if not (self.final and self.is_online) or self.final["status"] == "cancelled":
            return None
        if self.is_a_finalist:
            verdict = Verdict("won", _("You are in the final"))
            last = _("You play %s, and the winner takes the game.") % self.opponent_in(self.final)
            if self._is_one_of_several:
                last = " ".join([_("You play %s.") % self.opponent_in(self.final), self._stakes()]).strip()
        else:
            verdict = Verdict("lost", _("You missed the final"))
            last = _("The best two play it: %s.") % self._finalists()
        lines = *self.counted_at_the_end(), self._own_points(), self._table(), last
        name = f"finalists-{pod['stage']}" if (pod := self.board.get("pod")) else "finalists"
        return Moment(name, _("After %d rounds") % self.rounds, None, verdict.adding(*lines))

    @property
    def _is_one_of_several(self) -> bool:
        return bool(self.board.get("pod", {}).get("group"))

    def _stakes(self) -> str:
        """Return who goes on from a pod's final, unless one of its two has left."""
        if self.is_over or not (self.final and self._is_one_of_several):
            return ""
        finalists = {side["entrant"] for side in self.final["sides"]}
        if any(one["withdrawn"] for one in self.board["entrants"] if one["id"] in finalists):
            return ""
        if self.board["pod"]["advance"] > 1:
            return _("You are both through to the next game, whoever wins this final.")
        return _("The winner of this final goes on to the next game.")

    def _left_behind(self) -> str:
        if not (found := self.own_row()):
            return ""
        about = {"points": self.points_text(found[0]["points"]), "pod": self.board["pod"]["name"]}
        return _("What you had in %(pod)s, %(points)s, doesn’t carry over.") % about

    def _finalists(self) -> str:
        return listed([side["name"] for side in self.final["sides"]] if self.final else [])

    def _table(self) -> str:
        rows = self.board["stages"][0]["groups"][0]["standings"]
        top = (f"{row['name']} ({self.points_text(row['points'])})" for row in rows[:3])
        return _("At the top: %s.") % ", ".join(top)

    def _own_points(self) -> str:
        if not (found := self.own_row()):
            return ""
        about = {"points": self.points_text(found[0]["points"]), "place": self.own_place()}
        split = " " + _("A tiebreak decided that.") if found[0]["decided_by"] else ""
        if self._is_one_of_several:
            about["pod"] = self.board["pod"]["name"]
            return _("The rounds left you %(place)s in %(pod)s, with %(points)s.") % about + split
        return _("The rounds left you %(place)s, with %(points)s.") % about + split
