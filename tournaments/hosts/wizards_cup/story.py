"""Tells Wizards Cup to a player, a round at a time."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.core.game import Step
from games.core.telling import sides_after
from games.wizards_cup.elements import element_name
from games.wizards_cup.powers import Deed
from tournaments.hosts.story import Ask, Document, Head, Moment, Mood, Story, Verdict


class WizardsStory(Story):
    scene = "games/wizards_cup/_scene.html"

    def head(self) -> Head:
        if self._is_playing and (match := self.next_match):
            seat, players = self.view["you"]["seat"], self.view["players"]
            standing = _("Victory tokens %s") % f"{players[seat]['tokens']}–{players[1 - seat]['tokens']}"
            if self.view["best_of"] > 1:
                standing += (
                    " · " + _("games %s") % f"{players[seat]['games_won']}–{players[1 - seat]['games_won']}"
                )
            return Head(self._title(match, self.view["title"]), players[1 - seat]["name"], standing)
        if not self.is_over and (match := self.next_match):
            return Head(_label(match), self.opponent_in(match), self.own_place())
        return Head(_("Event over") if self.is_over else _("Between matches"), "", self.own_place())

    def ask(self) -> Ask:
        if self.seat["actions"]:
            text = " ".join(filter(None, [self.view["hint"], self._waiting_card()]))
            return Ask(text, f"{self.view['phase']} {self.view['you']['leaving']}")
        if not self.is_over and (last := self.last_match) and (fate := self._fate(last)):
            return Ask(prompt=fate)
        return Ask()

    def moments(self) -> Sequence[Moment | None]:
        if (steps := self.seat["account"]) and (match := self.next_match):
            return [self._last_round(match, steps)]
        last = self.last_match
        if self.is_online and last and _round_starts(last.get("account", ())):
            return [self._last_round(last, last["account"]), *super().moments()[1:], self._others_final()]
        return [*super().moments(), self._others_final()]

    def verdict_on(self, match: Document) -> Verdict:
        upcoming, place = self.next_match, self.own_place()
        return (
            super()
            .verdict_on(match)
            .adding(
                _("You are %s.") % place if place and match["group"] is not None else "",
                _("Next: %s.") % _label(upcoming) if upcoming else self._fate(match),
            )
        )

    def why(self) -> Sequence[str]:
        deciding = [self._final] if self._final else []
        own = [self.last_match] if self.last_match and self.last_match["group"] is None else []
        lines = [f"{m['label']}: {self.outcome(m, self.entrant).text}." for m in (*deciding, *own)]
        if (found := self.own_row()) and found[0]["played"]:
            lines.append(_("You won %(won)d of your %(played)d matches in the table.") % found[0])
        return list(dict.fromkeys(lines))

    @property
    def _is_playing(self) -> bool:
        return self.is_online and bool(self.view) and not (self.view["over"] or self.is_over)

    @property
    def _final(self) -> Document | None:
        """The knockout match that decided the event."""
        done = [m for stage in self.board["stages"] for m in stage["matches"] if m["status"] == "done"]
        first = {row["entrant"] for row in self.board["placings"] if row["rank"] == 1}
        deciding = [match for match in done if match["group"] is None and match["winner"] in first]
        return deciding[-1] if deciding and not self.around.is_undecided else None

    def _others_final(self) -> Moment | None:
        final = self._final if self.is_over else None
        if not final or self.entrant in (side["entrant"] for side in final["sides"]):
            return None
        return self.moment_of(self.board, final)

    def _waiting_card(self) -> str:
        """Return which it is, if the power that they are asked about would move it."""
        you = self.view["you"]
        if not (you["question"] and you["unplaced"]):
            return ""
        deeds = map(Deed.model_validate, you["wizards"][you["question"]["card"]]["power"]["deeds"])
        if not any("waiting" in (*(deed.route or ()), deed.replaced) for deed in deeds):
            return ""
        [card] = you["unplaced"]
        about = {**card, "element": element_name(card["element"])}
        return _("Your Waiting card is %(name)s (%(element)s %(value)d).") % about

    def _title(self, match: Document, part: str) -> str:
        return f"{_label(match)} · {part}"

    def _fate(self, last: Document) -> str:
        """Return where their last match has left someone who will have no other."""
        had_more = self.board["finished_early"] and self.around.own_matches[-1]["status"] == "cancelled"
        if self.next_match or had_more or self.has_left or (self.around.may_play_again and not self.is_over):
            return ""
        if last["group"] is not None:
            return _("You have played all your matches.")
        if last["winner"] != self.entrant:
            return _("You are knocked out.")
        came_by_losing = all(side["from_match"] and not side["from_winner"] for side in last["sides"])
        return _("You won your last match.") if came_by_losing else _("You are the champion!")

    def _last_round(self, match: Document, steps: Sequence[Step]) -> Moment:
        starts, sides = _round_starts(steps), sides_after(steps)
        name, title = f"{self.id_of(match)}-{len(starts)}", self._title(match, sides[0]["round"])
        closing = [step for step in steps[starts[-1] + 1 :] if "wizard" not in sides_after([step])[0]]
        verdict, told = None, [step["text"] for step in closing]
        if match["status"] == "done":
            whole = self.verdict_on(match)
            verdict = whole._replace(lines=[*told[:1], *whole.lines])
        elif closing:
            own = [side["entrant"] for side in match["sides"]].index(self.entrant)
            moods: dict[int | None, Mood] = {own: "won", 1 - own: "lost", None: "news"}
            tokens = {"own": sides[own]["tokens"], "other": sides[1 - own]["tokens"]}
            standing = (
                _("Victory tokens: you %(own)d, your opponent %(other)d. It takes two to win.") % tokens
            )
            verdict = Verdict(moods[closing[-1]["side"]], told[0].rstrip("."), told[1:] or [standing])
        return Moment(name, title, self.replay_of(match, steps, starts[-1]), verdict)

    @classmethod
    def outcome(cls, match: Document, entrant: int | None) -> Verdict:
        totals = {side.get("details", {}).get("total_value") for side in match["sides"]}
        why = _("The team with the lower total Value wins at 2–2: %(lower)d against %(higher)d.")
        verdict = super().outcome(match, entrant)
        if None in totals or len(totals) == 1:
            return verdict
        return verdict.adding(why % {"lower": min(totals), "higher": max(totals)})


def _label(match: Document) -> str:
    """A table's matches are called rounds too, and this game has rounds of its own."""
    return str(match["label"]) if match["group"] is None else _("Match %d") % match["round"]


def _round_starts(steps: Sequence[Step]) -> list[int]:
    return [at for at, step in enumerate(steps) if "round" in sides_after([step])[0]]
