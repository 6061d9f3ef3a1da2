"""Each party's campaign, from its results and what its members have noted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.cuphead.campaign import Battle, Kit, Sheet, sheets
from games.cuphead.pack import CupheadPack
from tournaments.engine.matches import OPEN, LiveMatch
from tournaments.hosts.base import Document, HostedEvent
from tournaments.models import Entrant, Participant

KITS = "kits"  # the detail in which an online battle passes on what each member bought and equipped
COUNTS = ("health", "parries", "wallops", "time_tokens")


def sheet_fact(member: int) -> str:
    """Members count from 0."""
    return f"sheet_{member + 1}"


@dataclass(frozen=True, slots=True)
class Party:
    entrant: Entrant
    members: Sequence[Participant]
    matches: Sequence[LiveMatch]
    facts: Mapping[str, Any]

    @property
    def battles(self) -> list[Battle]:
        results = (match.state.result for match in self.matches)
        lines = (result.scoreline.lines[0] for result in results if result)
        return [self.battle(line.details, won=line.place == 1) for line in lines if not line.forfeit]

    @property
    def cleared(self) -> list[LiveMatch]:
        """Those that have lost their result since a later one was fought."""
        latest = max((match.number for match in self.matches if match.state.result), default=0)
        return [match for match in self.matches if match.number < latest and match.state.status in OPEN]

    @property
    def has_a_next_battle(self) -> bool:
        return sum(match.state.status in OPEN for match in self.matches) > len(self.cleared)

    def battle(self, details: Document, *, won: bool) -> Battle:
        numbers = details.get("players") or range(1, len(self.members) + 1)
        given = {name: details[name] for name in ("boss", "timer", "coins", *COUNTS) if name in details}
        return Battle(won=won, players=tuple(number - 1 for number in numbers), **given)

    def noted(self, member: int) -> dict[str, Any]:
        return dict(self.facts.get(sheet_fact(member), {}))

    @property
    def kits(self) -> list[Kit]:
        results = [match.state.result for match in self.matches if match.state.result]
        online = results[-1].scoreline.lines[0].details.get(KITS) if results else None
        chosen = online or [self.noted(member) for member in range(len(self.members))]
        return [
            Kit(**{key: kit[key] for key in ("character", "bought", "equipped") if key in kit})
            for kit in chosen
        ]

    def sheets(self, pack: CupheadPack) -> list[Sheet]:
        corrected = []
        for member, sheet in enumerate(sheets(pack, self.battles, self.kits)):
            noted = self.noted(member)
            balance = sheet.coins - sheet.debt + noted.get("extra_coins", 0)
            corrected.append(
                replace(sheet, coins=max(0, balance), debt=max(0, -balance), notes=noted.get("notes", ""))
            )
        return corrected

    def sheet_documents(self, pack: CupheadPack) -> list[Document]:
        return [
            {
                "name": person.name,
                "character": sheet.character or None,
                "coins": sheet.coins - sheet.debt,
                "owned": [item.name for item in sheet.owned],
                "equipped": [item.name for item in sheet.equipped],
                "other_equipment": self.noted(member).get("other_equipment", ""),
                "on_sale": [item.name for item in sheet.on_sale],
                "unlocked": sheet.unlocked,
                "grades": list(sheet.grades),
                "notes": sheet.notes,
            }
            for member, (person, sheet) in enumerate(zip(self.members, self.sheets(pack), strict=True))
        ]


def parties_in(hosted: HostedEvent) -> dict[int, Party]:
    members: dict[int | None, list[Participant]] = defaultdict(list)
    matches: dict[int, list[LiveMatch]] = defaultdict(list)
    for person in hosted.participants:
        members[person.entrant_id].append(person)
    for match in hosted.matches:
        matches[match.state.entrants[0]].append(match)
    return {
        entrant.pk: Party(entrant, members[entrant.pk], matches[entrant.pk], hosted.facts.get(entrant.pk, {}))
        for entrant in hosted.entrants
    }
