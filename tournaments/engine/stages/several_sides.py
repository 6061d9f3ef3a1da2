"""How the kinds of stage whose matches have several sides are scored."""

from tournaments.engine.matches import MatchState
from tournaments.engine.places import PlaceTerms
from tournaments.engine.plan import MatchPlan
from tournaments.engine.rules import StageRules
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.stages.kind import Kind


class ScoredByPlaces(Kind):
    columns = "places"
    can_carry = False
    takes_tables = True

    def terms(self, rules: StageRules, plan: MatchPlan, state: MatchState) -> Terms:
        assert rules.places
        return PlaceTerms(
            needs_winner=False, lowest_wins=rules.places.lowest_wins, advance=self.advance(rules, plan)
        )
