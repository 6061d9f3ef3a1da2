"""Tells Challengers! to a player."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.challengers.pack import ROUNDS
from games.challengers.scoring import WINNING_LEAD
from tournaments.hosts.circuit.story import CircuitStory
from tournaments.hosts.story import Ask, Document, Moment, Verdict


class ChallengersStory(CircuitStory):
    scene = "games/challengers/_scene.html"
    rounds = ROUNDS

    def points_text(self, points: int) -> str:
        return ngettext("%d fan", "%d fans", points) % points

    def standing(self) -> str:
        if not (found := self.own_row()):
            return ""
        if not self._are_trophies_hidden:
            return " · ".join(filter(None, [self.points_text(found[0]["points"]), self.own_place()]))
        won: int = found[0]["won"]
        place = self.own_place() and _("%s on public fans") % self.own_place()
        trophies = ngettext("%d trophy", "%d trophies", won) % won
        return " · ".join(filter(None, [self.points_text(self._own_fans), trophies, place]))

    def ask(self) -> Ask:
        if not (actions := self.seat["actions"]):
            return super().ask()
        you, text = self.view["you"], self.view["hint"]
        step = self.view["players"][you["seat"]]["task"]
        if step == "picking" and "stop" in actions[-1] and "pick" in actions[0]:
            left = you["picks_left"]
            text = ngettext("Pick %d card for your deck.", "Pick %d cards for your deck.", left) % left
        elif "ready" in actions[0]:
            text = _("Remove any cards that you don’t want, then say that you are ready.")
        elif step in ("picking", "trimming"):
            step = "effect"
        return Ask(text, step)

    def moments(self) -> Sequence[Moment | None]:
        if (steps := self.seat["account"]) and (match := self.next_match):
            return [Moment(self.id_of(match), self.title_of(match), self.replay_of(match, steps), None)]
        return super().moments()

    def earned(self, match: Document) -> Sequence[str]:
        own = next(side for side in match["sides"] if side["entrant"] == self.entrant)
        tokens, worth = own.get("details", {}).get("fans"), self._trophies.get(match["round"])
        lines = []
        if match["winner"] == self.entrant:
            lines.append(
                _("You take a trophy worth %s.") % self.points_text(worth)
                if worth
                else _("You take the trophy.")
            )
        if tokens:
            lines.append(_("Your draft and cards brought %s.") % self.points_text(tokens))
        about = {"fans": self.points_text(self._own_fans), "place": self.own_place()}
        if not about["place"]:
            return [*lines, _("You have %(fans)s.") % about]
        if self._are_trophies_hidden:
            public = _("On public fans you are %(place)s: trophies are secret until round 7 is over.")
            return [*lines, _("You have %(fans)s.") % about, public % about]
        return [*lines, _("You have %(fans)s, and are %(place)s.") % about]

    def outright(self) -> str:
        text = _("With two sides there is no final: the most fans win, and a lead of %d wins at once.")
        return text % WINNING_LEAD

    @property
    def _are_trophies_hidden(self) -> bool:
        return bool(self.board["stages"][0]["groups"][0]["points_hidden"])

    @property
    def _trophies(self) -> dict[int, int]:
        """Return the fans on their own, by round, as far as they are known."""
        if self.is_online:
            own = self.view["players"][self.view["you"]["seat"]]
            return {trophy["round"]: trophy["fans"] for trophy in own["trophies"]}
        return {trophy["round"]: trophy["fans"] for trophy in self.view["trophies"]}

    @property
    def _own_fans(self) -> int:
        found = self.own_row()
        return int(found[0]["points"] if found else 0) + self._are_trophies_hidden * sum(
            self._trophies.values()
        )

    @classmethod
    def outcome(cls, match: Document, entrant: int | None) -> Verdict:
        """The last step says what ended it."""
        return (
            super().outcome(match, entrant).adding(*(step["text"] for step in match.get("account", ())[-1:]))
        )

    @classmethod
    def score_of(cls, first: Document, second: Document) -> str:
        return super().score_of(first, second) if first["forfeit"] or second["forfeit"] else ""
