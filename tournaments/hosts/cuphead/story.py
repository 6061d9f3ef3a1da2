"""Tells a Cuphead campaign to one of the party."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.cuphead.grades import score
from tournaments.hosts.story import Ask, Document, Head, Moment, Story, Tale, Verdict


class CupheadStory(Story):
    def tell(self) -> Tale:
        """A table's own form says how the last battle went."""
        if self.view.get("clock"):
            return Tale(self.head(), self.ask(), (), None, None)
        return (
            super().tell() if self.is_online else Tale(self.head(), Ask(), (), None, self._ending_if_over())
        )

    def head(self) -> Head:
        if self.is_online and self.view and not (self.view["over"] or self.view["choices"] or self.is_over):
            boss, you = self.view["boss"], self.view["you"]
            stage = _("Phase %(phase)d of %(phases)d") % boss
            return Head(stage, boss["name"], _("You have %(health)d of %(full_health)d Health") % you)
        if self.is_over or not (match := self.next_match):
            return Head(_("Event over") if self.is_over else _("Between battles"), "", self._standing())
        return Head(
            match["label"], self.view["boss"]["name"] if "boss" in self.view else "", self._standing()
        )

    def ask(self) -> Ask:
        if not self.seat["actions"]:
            return Ask()
        if self.view["choices"] and self.view["players"][1:]:  # anyone may have changed these
            about = {"name": self.view["boss"]["name"], "timer": self.view["timer"]}
            return Ask(_("Say Ready to fight %(name)s with a %(timer)d-second timer.") % about, "preparing")
        return Ask(self.view["hint"] or "", self.view["stage"])

    def moments(self) -> Sequence[Moment | None]:
        is_fighting = self.view and not (self.view["over"] or self.view["choices"] or self.is_over)
        if is_fighting or not (match := self.last_match):
            return []
        return [Moment(self.id_of(match), match["label"], None, self.verdict_on(match))]

    def verdict_on(self, match: Document) -> Verdict:
        side, bosses = match["sides"][0], self.board["game"]["summary"]["bosses"]
        if side["forfeit"]:
            return Verdict("news", _("That battle wasn’t fought"))
        noted = side["details"]
        about = {**noted, "name": bosses[noted["boss"] - 1], "score": side["score"]}
        standing = _("Your party: %s.") % self._standing()
        if noted["place"] != 1:
            told = [step["text"] for step in match.get("account", ())[-2:]]
            again = _("You keep your coins and equipment, and may try again.")
            return Verdict("lost", _("You lost to %(name)s") % about).adding(*told, again, standing)
        about |= {name: noted.get(name, 0) for name in ("parries", "wallops", "time_tokens")}
        about["bonus"] = score(0, 0, 0, 0, noted["timer"])
        sum_told = _(
            "%(score)d points: 10 × %(health)d Health, 5 × %(parries)d Parry tokens, 5 × %(wallops)d Wallop "
            "cards and %(bonus)d for the timer, less 10 × %(time_tokens)d Time tokens."
        )
        verdict = Verdict("won", _("Knockout! You beat %(name)s, with grade %(grade)s") % about)
        return verdict.adding(sum_told % about, *self._rewards(noted["boss"], bosses), standing)

    def ending(self) -> Verdict | None:
        """A campaign is always ended by the organiser, and a party alone has nobody to beat."""
        if self.board["placings"][1:]:
            return super().ending()
        return Verdict("news", _("The campaign is over"), self.why())

    def why(self) -> Sequence[str]:
        return [_("Parties rank by Bosses beaten, then by grades. Yours: %s.") % self._beaten()]

    def _ending_if_over(self) -> Verdict | None:
        return self.ending() if self.is_over else None

    def _rewards(self, beaten: int, bosses: Sequence[str]) -> list[str]:
        party = next(entrant for entrant in self.board["entrants"] if entrant["id"] == self.entrant)
        sheet = next(sheet for sheet in party["details"]["sheets"] if sheet["name"] == self.seat["name"])
        coins = ngettext(
            "You now have %d coin for the shop.", "You now have %d coins for the shop.", sheet["coins"]
        )
        if beaten == len(bosses):
            return [coins % sheet["coins"], _("That was the last Boss: the campaign is won!")]
        return [coins % sheet["coins"], _("The next Boss is %s.") % bosses[beaten]]

    def _beaten(self) -> str:
        beaten = int(found[0]["points"]) if (found := self.own_row()) else 0
        return ngettext("%d Boss beaten", "%d Bosses beaten", beaten) % beaten

    def _standing(self) -> str:
        return " · ".join(filter(None, [self._beaten(), self.own_place()]))

    @classmethod
    def moment_of(cls, board: Document, match: Document) -> Moment | None:
        """A battle is played move by move, and is stepped through so."""
        return None
