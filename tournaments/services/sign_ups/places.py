"""Gives and takes back places, and moves the waiting list up."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from common.errors import Refusal
from tournaments.models import SignUp
from tournaments.models.phrases import as_phrase
from tournaments.services.change import Change
from tournaments.services.sign_ups.mail import mail_a_place
from tournaments.services.sign_ups.sheets import EventSheet, Sheet


def give_place(sheet: Sheet, row: SignUp) -> None:
    sheet.admit(row)
    row.status = SignUp.Status.ENTERED
    row.save()


def hold(sheet: Sheet, row: SignUp, status: SignUp.Status) -> None:
    """Have them wait, for a place or for approval."""
    row.status = status
    row.save()
    sheet.note(row.name, as_phrase(status.label))


def move_up(sheet: Sheet) -> None:
    """Fill the free places from the waiting list, in the order of signing up."""
    for row in sheet.rows.waiting():
        if not sheet.has_room():
            return
        # Someone whose name the organiser has since given to another is left for the organiser.
        with suppress(Refusal), transaction.atomic():
            give_place(sheet, row)
            mail_a_place(row)


def move_up_in(change: Change) -> None:
    """For after anything that may free a place in a draft."""
    if change.event.sign_up and not change.stages:
        move_up(EventSheet(change))


def take_off(sheet: Sheet, rows: Sequence[SignUp], why: str) -> None:
    """The rows stay, for their links to say so. Only those who have paid keep an address, for a refund."""
    if not rows:
        return
    sheet.release(rows)
    going = sheet.rows.filter(pk__in=[row.pk for row in rows])
    going.update(status=SignUp.Status.LEFT, answers={}, origin="")
    going.filter(paid=False).update(email="")
    sheet.note(", ".join(row.name for row in rows), why)
    move_up(sheet)
