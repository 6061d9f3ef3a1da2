"""One table, in which everyone meets a few opponents from each pot."""

from typing import Annotated

from common.chance import Chance
from common.errors import BadInput
from common.options import described
from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.fixtures import check_match_count, in_full_rounds, table_stage
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_LEAGUE_PHASE
from tournaments.engine.named_rankings import NAMED_RANKINGS
from tournaments.engine.options import BestOfOption, RankingOption, TableOptions
from tournaments.engine.plan import Draw, Fixture, StagePlan
from tournaments.engine.pots import drawn_pairs
from tournaments.engine.rules import StageRules
from tournaments.engine.stages.tables import Tables

_MOST_MATCHES_EACH = 30


class LeaguePhase(Tables):
    draws_opponents = True


LEAGUE_PHASE = LeaguePhase("league-phase")


class LeagueTableOptions(TableOptions):
    ranking: RankingOption = NAMED_RANKINGS["league-phase"]


class LeaguePhaseOptions(LeagueTableOptions):
    best_of: BestOfOption = 1
    pots: Annotated[
        int, described(gettext_noop("Pots"), gettext_noop("Of equal size, filled in seed order."), ge=1)
    ] = 4
    opponents_per_pot: Annotated[
        int,
        described(
            gettext_noop("Opponents from each pot"),
            gettext_noop("One’s own pot too. With 2, one is met at home and one away."),
            ge=1,
        ),
    ] = 2


def structure(draw: Draw, options: LeaguePhaseOptions) -> StagePlan:
    fixtures = list(draw.fixtures) or _drawn(draw, options.pots, options.opponents_per_pot)
    rules = StageRules(best_of=options.best_of, table=options.table_rules)
    return table_stage(_("League phase"), LEAGUE_PHASE, {"": draw.entries}, fixtures, rules)


def _drawn(draw: Draw, pots: int, each: int) -> list[Fixture]:
    _check(len(draw.entries), pots, each)
    chance = Chance(draw.random_seed, "league phase")
    pairs = ((home + 1, away + 1) for home, away in drawn_pairs(draw.entries, pots, each, chance))
    return in_full_rounds([Fixture(f"M{home}v{away}", home, away) for home, away in pairs], chance)


def _check(count: int, pots: int, each: int) -> None:
    about = {"count": count, "pots": pots, "each": each, "size": count // pots}
    if count > MAX_LEAGUE_PHASE:
        raise BadInput({"entrants": _("A league phase holds at most %d entrants.") % MAX_LEAGUE_PHASE})
    if count % pots:
        raise BadInput(
            {"options.pots": _("%(count)d entrants don't make %(pots)d pots of equal size.") % about}
        )
    if each >= count // pots:
        message = _("In a pot of %(size)d, nobody has %(each)d opponents.")
    elif each * (count // pots) % 2:
        message = _("In a pot of %(size)d, not everyone can have %(each)d opponents. Choose an even number.")
    elif each * pots > _MOST_MATCHES_EACH:
        message = _("Nobody has more than %d matches in a league phase.") % _MOST_MATCHES_EACH
        raise BadInput({"options.opponents_per_pot": message})
    else:
        return check_match_count(count * pots * each // 2)
    raise BadInput({"options.opponents_per_pot": message % about})


FORMAT = Format.of_one_stage(LEAGUE_PHASE, gettext_noop("League phase"), LeaguePhaseOptions, structure)
