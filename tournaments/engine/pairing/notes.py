"""Why a pairing is as it is."""

from enum import StrEnum

from common.text import gettext as _
from tournaments.engine.sports.words import Words


class Note(StrEnum):
    ODD_GROUP = "odd-group"
    AVOIDS_REPEAT = "avoids-repeat"
    LOOKS_AHEAD = "looks-ahead"
    BYE_PASSED_UP = "bye-passed-up"
    SAME_SIDE = "same-side"
    REMATCH = "rematch"
    SECOND_BYE = "second-bye"
    AWARDED_BYE = "awarded-bye"
    SWAPPED = "swapped"
    SWAPPED_INTO_REPEAT = "swapped-into-repeat"
    LATE_ENTRY = "late-entry"
    LATE_PAIR = "late-pair"
    SAME_CLUB = "same-club"
    CLUBS_APART = "clubs-apart"
    NOT_DUTCH = "not-dutch"
    TOO_MANY_FOR_DUTCH = "too-many-for-dutch"
    # At tables of several
    MEET_AGAIN = "meet-again"
    SEATED_APART = "seated-apart"
    SHORT_AGAIN = "short-again"
    LOWEST_ARE_SHORT = "lowest-are-short"
    STARTS_AGAIN = "starts-again"
    CLUBMATES = "clubmates"
    NO_SEAT = "no-seat"
    SWAPPED_TO_MEET_AGAIN = "swapped-to-meet-again"

    def reason_in(self, words: Words) -> str:
        if self is not Note.SAME_SIDE or words.are_of_goals:
            return self.reason
        return _("Both players were due the same side. Close scores and new opponents matter more.")

    @property
    def reason(self) -> str:
        return {
            Note.ODD_GROUP: _(
                "Different scores: one player was left over once those with more points were paired."
            ),
            Note.AVOIDS_REPEAT: _(
                "Different scores: a closer pairing meant a rematch, or one side three times running."
            ),
            Note.LOOKS_AHEAD: _("Chosen so that the remaining rounds need no rematch."),
            Note.BYE_PASSED_UP: _(
                "Giving the bye to someone lower meant a second free point, a rematch or a side too often."
            ),
            Note.SAME_SIDE: _(
                "It was both players’ turn to be named first (at home), or both second. "
                "Close scores and new opponents matter more."
            ),
            Note.REMATCH: _("A rematch: no pairing of this round avoids repeats."),
            Note.SECOND_BYE: _(
                "A second bye, or one after a forfeit win: no pairing of this round avoids repeats."
            ),
            Note.AWARDED_BYE: _("A bye awarded by the organiser."),
            Note.SWAPPED: _("Changed by the organiser."),
            Note.SWAPPED_INTO_REPEAT: _("Changed by the organiser, making a rematch or a second bye."),
            Note.LATE_ENTRY: _("A late entry took the place of the bye."),
            Note.LATE_PAIR: _("Two late entries were paired with each other."),
            Note.SAME_CLUB: _("They are from the same club. The draw couldn’t keep them apart."),
            Note.CLUBS_APART: _("Opponents were exchanged, so that two from the same club don’t meet yet."),
            Note.NOT_DUTCH: _(
                "FIDE’s Dutch rules allow no pairing of this round, so Cupboard’s own rules paired it."
            ),
            Note.TOO_MANY_FOR_DUTCH: _(
                "The Dutch system takes too long for this field, so Cupboard’s own rules paired the round."
            ),
            Note.MEET_AGAIN: _("Some here have met before: no seating was found with fewer repeats."),
            Note.SEATED_APART: _("Someone is here from another part of the standings, to avoid a repeat."),
            Note.SHORT_AGAIN: _(
                "Someone here has sat at a smaller table before. Avoiding repeats came first."
            ),
            Note.LOWEST_ARE_SHORT: _(
                "Someone here has sat at a smaller table before. The standings came first."
            ),
            Note.STARTS_AGAIN: _(
                "The first player has started before, since meeting new people comes first."
            ),
            Note.CLUBMATES: _("Some here are of one club: the rest of the seating comes first."),
            Note.NO_SEAT: _("The players don’t divide into tables, so they take turns to sit out."),
            Note.SWAPPED_TO_MEET_AGAIN: _("Changed by the organiser, so that some here meet again."),
        }[self]
