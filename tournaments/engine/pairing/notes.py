"""Why a pairing is as it is."""

from enum import StrEnum

from common.text import gettext as _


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

    @property
    def reason(self) -> str:
        return {
            Note.ODD_GROUP: _("Different scores: an odd number of players had the higher score or more."),
            Note.AVOIDS_REPEAT: _("Different scores: a closer pairing would have meant a rematch."),
            Note.LOOKS_AHEAD: _("Chosen so that the remaining rounds need no rematch."),
            Note.BYE_PASSED_UP: _("Giving the bye to someone lower meant a second bye or a rematch."),
            Note.SAME_SIDE: _("Both were due the same side, and scores and new opponents come first."),
            Note.REMATCH: _("A rematch: no pairing of this round avoids repeats."),
            Note.SECOND_BYE: _("A second bye: no pairing of this round avoids repeats."),
            Note.AWARDED_BYE: _("A bye awarded by the organiser."),
            Note.SWAPPED: _("Changed by the organiser."),
            Note.SWAPPED_INTO_REPEAT: _("Changed by the organiser, making a rematch or a second bye."),
            Note.LATE_ENTRY: _("A late entry took the place of the bye."),
            Note.LATE_PAIR: _("Two late entries were paired with each other."),
            Note.SAME_CLUB: _("Both are of one club: the seeding came first."),
            Note.CLUBS_APART: _("Opponents were exchanged, so that two of one club don’t meet yet."),
        }[self]
