"""What someone gives when signing up, and the checks on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_ANSWER_LENGTH
from tournaments.engine.names import checked_text, name_key, shortened
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.sign_up import SignUpRules
from tournaments.models import SignUp
from tournaments.services.events.setup import checked_entrant
from tournaments.services.mail.addresses import checked_address
from tournaments.services.sign_ups.sheets import Sheet

_TAKEN_UNASKED = ("email", "club")  # they change nothing for anyone else


@dataclass(frozen=True, slots=True)
class Application:
    name: str = ""  # a team may go by its members' names
    email: str = ""
    club: str = ""
    rating: float | None = None
    members: Sequence[str] = ()
    answers: Mapping[str, str] = field(default_factory=dict)  # by question


def checked_row(sheet: Sheet, given: Application, *, is_complete: bool) -> SignUp:
    """Return their row, unsaved. With `is_complete`, whatever the rules require must be there."""
    rules = sheet.rules
    _check_details(rules, given, is_complete=is_complete)
    members = tuple(map(NewParticipant, given.members))
    new = checked_entrant(NewEntrant(given.name, rating=given.rating, members=members, club=given.club))
    try:
        sheet.hosting.admitted(new)
    except BadInput as refusal:
        raise BadInput({"members": refusal.messages}) from refusal
    row = SignUp(
        name=new.name,
        club=new.club,
        rating=new.rating,
        members=[member.name for member in new.members],
        email=checked_address("email", given.email) if given.email.strip() else "",
        answers=_checked_answers(rules, given.answers, is_complete=is_complete),
    )
    setattr(row, sheet.subject._meta.model_name or "", sheet.subject)
    return row


def check_names_are_free(sheet: Sheet, row: SignUp) -> None:
    in_use = sheet.names_in_use()
    message = _(
        "“%s” is on the list already. If that is you, you needn’t sign up again. "
        "If not, add a surname or an initial."
    )
    for field_name, name in (("name", row.name), *(("members", member) for member in row.members)):
        if name_key(name) in in_use:
            raise BadInput({field_name: message % name})


def _check_details(rules: SignUpRules, given: Application, *, is_complete: bool) -> None:
    filled = {
        "email": given.email.strip(),
        "club": given.club.strip(),
        "rating": given.rating is not None,
        "members": given.members,
    }
    needs, faults = dict[str, str](rules.asks.items()), {}
    for name, value in filled.items():
        if value and name not in needs and name not in _TAKEN_UNASKED:
            faults[name] = _("This sign-up doesn't ask for this.")
        elif is_complete and not value and needs.get(name) == "required":
            faults[name] = _("The organiser needs this.")
    if faults:
        raise BadInput(faults)


def _checked_answers(rules: SignUpRules, given: Mapping[str, str], *, is_complete: bool) -> dict[str, str]:
    for unknown in given.keys() - {question.text for question in rules.questions}:
        raise BadInput({"answers": _("“%s” is not one of the questions.") % shortened(unknown, 60)})
    answers = {}
    for index, question in enumerate(rules.questions):
        path = f"answers.{index}"
        if answer := checked_text(
            path, given.get(question.text, ""), longest=MAX_ANSWER_LENGTH, required=False
        ):
            answers[question.text] = answer
        elif question.required and is_complete:
            raise BadInput({path: _("“%s” needs an answer.") % question.text})
    return answers
