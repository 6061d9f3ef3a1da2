"""Tells Golden Cup to a player."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.telling import sides_after
from games.golden_cup.fame import WINNING_LEAD
from games.golden_cup.pack import ROUNDS
from tournaments.hosts.circuit.story import CircuitStory
from tournaments.hosts.story import Ask, Document, Head, Moment, Verdict

_EFFECT_CHOICES = {"improve", "drop", "release"}


class GoldenCupStory(CircuitStory):
    scene = "games/golden_cup/_scene.html"
    rounds = ROUNDS

    def points_text(self, points: int) -> str:
        return _("%d Fame") % points

    def standing(self) -> str:
        found = self.own_row()
        return " · ".join(filter(None, [found and self.points_text(found[0]["points"]), self.own_place()]))

    def head(self) -> Head:
        head = super().head()
        return head._replace(stage=_("Penalty shoot-out")) if self.seat["account"] else head

    def ask(self) -> Ask:
        if not (actions := self.seat["actions"]):
            return super().ask()
        own = self.view["players"][self.view["you"]["seat"]]
        text, step, coins = self.view["hint"], own["task"], own["coins"]
        if _EFFECT_CHOICES & actions[0].keys():
            step = "effect"
        elif step == "buying" and coins:
            text = ngettext("You have %d coin to spend.", "You have %d coins to spend.", coins) % coins
            text += " " + _("Finishing is final.")
        elif step == "buying":
            text = _("Your coins are spent. Take something back now, or finish, which is final.")
        elif step in ("setup", "scouting"):
            text = _("Discard any cards that you don’t want, then draw up to three.")
        elif "ready" in actions[0]:
            text = _("Check who shoots, then say that you are ready.")
        return Ask(text, step)

    def earned(self, match: Document) -> Sequence[str]:
        lines = [line for line in self.ledger if line["round"] == match["round"]]
        if not lines:
            return []
        return [*(_itemised(lines) or [_("No Fame this round.")]), self._total_after(lines[-1])]

    def _total_after(self, line: Document) -> str:
        """The head shows their Fame as it is now, so any other figure says how it differs."""
        latest, place = self.ledger[-1], self.own_place()
        about = {"fame": line["total"], "round": line["round"], "now": latest["total"], "place": place}
        if line["total"] == latest["total"]:
            text = _("You have %(fame)d Fame, and are %(place)s.") if place else _("That made %(fame)d Fame.")
        elif latest["round"] is not None:
            text = _("That made %(fame)d Fame after round %(round)d. You now have %(now)d.")
        elif self.is_online:
            text = _("That made %(fame)d Fame. With what is added after the last round, you have %(now)d.")
        else:
            text = _("Cupboard’s estimate was %(fame)d Fame. You have %(now)d, as counted at the table.")
        return text % about

    def counted_at_the_end(self) -> Sequence[str]:
        return _itemised(line for line in self.ledger[1:] if line["round"] is None)

    def outright(self) -> str:
        return _("A lead of %d Fame or more wins with no final.") % WINNING_LEAD

    def final_moments(self) -> Sequence[Moment | None]:
        """A drawn final and its shoot-out are two, since the players line up again between them."""
        steps = self.final and (self.final.get("account") or self.seat["account"])
        if not (self.final and steps):
            return super().final_moments()
        kicks = [at for at, step in enumerate(steps) if "penalties" in sides_after([step])[0]]
        if "account" in self.final and not kicks:
            return super().final_moments()
        played, name = steps[: kicks[0]] if kicks else steps, self.id_of(self.final)
        goals = sides_after(played)[0].get("goals")
        level = (
            _("Level at %(goals)d–%(goals)d: penalties!") % {"goals": goals}
            if goals is not None
            else _("Penalties!")
        )
        how = _("They shoot in turn from slot 4+, then 3, 2 and 1, until one scores and the other misses.")
        again = _("First you may line up again.") if self.is_a_finalist and self.is_online else ""
        drawn = Moment(
            name,
            _("The final"),
            self.replay_of(self.final, played),
            Verdict("news", level).adding(how, again),
        )
        if not kicks:
            return [drawn]
        replay = self.replay_of(self.final, start=kicks[0])
        return [drawn, Moment(f"{name}-kicks", _("Penalty shoot-out"), replay, self.verdict_on(self.final))]


def _itemised(lines: Iterable[Document]) -> list[str]:
    totals = Counter[str]()
    for line in lines:
        totals[line["reason"]] += line["change"]
    return [
        _("%(change)s Fame: %(reason)s") % {"change": f"{change:+d}".replace("-", "−"), "reason": reason}
        for reason, change in totals.items()
        if change
    ]
