"""Who owns which team, and how much of that is public."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.errors import BadInput, Conflict
from games.world_cup.layout import team_count
from games.world_cup.managers import BANK, Roll, as_names
from games.world_cup.scoring import Finish, Score, Tournament
from tournaments.engine.names import name_key
from tournaments.hosts.base import Document, Facts, HostedEvent

MANAGER = "manager"  # the name of the fact
FINISH_TITLES = {
    Finish.CHAMPION: gettext_noop("Champion"),
    Finish.RUNNER_UP: gettext_noop("Runner-up"),
    Finish.THIRD: gettext_noop("Third"),
    Finish.FOURTH: gettext_noop("Fourth"),
    Finish.QUARTER_FINAL: gettext_noop("Quarter-final"),
    Finish.FINAL_SIXTEEN: gettext_noop("Round of 16"),
    Finish.GROUPS: gettext_noop("Groups"),
}


@dataclass(frozen=True)
class Ownership:
    hosted: HostedEvent
    tournament: Tournament

    @property
    def names(self) -> list[str]:
        return [participant.name for participant in self.hosted.participants]

    def secret_owners(self) -> list[str | None]:
        """By team: a manager's name, the bank, or None where nobody has said."""
        if state := self.hosted.state:
            return as_names(state.owners, self.names)
        return [self.hosted.facts.get(entrant.pk, {}).get(MANAGER) for entrant in self.hosted.entrants]

    def revealed(self) -> set[int]:
        everyone = set(range(team_count(self.tournament.layout.board)))
        is_over = self.hosted.finished and not self.hosted.secrets_kept
        return everyone if is_over else self.tournament.revealed()

    def public_owners(self) -> list[str | None]:
        revealed = self.revealed()
        return [owner if team in revealed else None for team, owner in enumerate(self.secret_owners())]

    def summary(self, ratings: Sequence[Score], worth: dict[Finish, int], team_scoring: bool) -> Document:
        roll = Roll(self.names, [team.name for team in self.hosted.entrants], ratings, self.public_owners())
        return roll.summary(self.tournament.finishes(), worth, team_scoring, over=self.hosted.finished)

    def checked(self, given: Facts, teams_each: int) -> Facts:
        known = {name_key(name): name for name in (*self.names, BANK)}
        owners, revealed, checked = self.secret_owners(), self.revealed(), {}
        for team, entrant in enumerate(self.hosted.entrants):
            if (facts := given.get(entrant.pk)) is None:
                continue
            if facts.keys() != {MANAGER}:
                raise BadInput({MANAGER: _("Give the team's manager, and nothing else.")})
            typed = facts[MANAGER]
            if typed is not None and not (isinstance(typed, str) and name_key(typed) in known):
                raise BadInput({MANAGER: _("Choose one of: %s.") % ", ".join(known.values())})
            if team not in revealed:
                message = _("%s's owner stays secret until it is eliminated or plays a knockout game.")
                if team in self.tournament.eliminated():
                    message = _("%s's owner stays secret until every group and the thirds are decided.")
                raise Conflict(message % entrant.name, code="still_secret")
            owners[team] = typed and known[name_key(typed)]
            checked[entrant.pk] = {MANAGER: owners[team]}
        # One entered before a correction hid its team again can't be changed, so it isn't counted.
        held = Counter(owners[team] for team in revealed)
        for name in held - Counter(self.public_owners()):  # whoever gains a team
            self._check_share(name, held[name], teams_each)
        return checked

    def _check_share(self, name: str | None, count: int, teams_each: int) -> None:
        undrawn = len(self.hosted.entrants) - teams_each * len(self.names)
        if name == BANK and count > undrawn:
            message = _("The bank has %(most)d of the teams, and this would give it %(count)d.")
            raise BadInput({MANAGER: message % {"count": count, "most": undrawn}})
        if name in self.names and count > teams_each:
            message = _("%(name)s would have %(count)d teams, and each manager has %(each)d.")
            raise BadInput({MANAGER: message % {"name": name, "count": count, "each": teams_each}})


def summary_lines(summary: Document) -> list[str]:
    lines = [_("Managers")] if summary["managers"] else []
    for row in summary["managers"]:
        points = "" if row["points"] is None else " " + _("(Team Scoring: %d)") % row["points"]
        lines.append(f"{row['rank'] or '':>4}  {row['name']}{points}: {', '.join(row['teams']) or '–'}")
    if summary["winner"] == BANK:
        lines.append(_("A bank team is champion, so no manager wins."))
    elif summary["winner"]:
        lines.append(_("Winner: %s") % summary["winner"])
    if summary["managers_of_the_series"]:
        lines.append(_("Manager of the Series: %s") % ", ".join(summary["managers_of_the_series"]))
    return lines
