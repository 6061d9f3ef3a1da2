"""A sign-up's whole list as a file, for its organisers alone. It holds no links."""

from zoneinfo import ZoneInfo

from tournaments.board.sign_ups import Subject, listed_sign_ups, rules_of
from tournaments.engine.ledger import tidy
from tournaments.exchange.downloads import Download
from tournaments.exchange.people_list import team_as_text
from tournaments.exchange.table_files import Table, csv_of, xlsx_of

KINDS = ("csv", "xlsx")


def sign_up_list(subject: Subject, kind: str) -> Download:
    """A question that was dropped or reworded keeps its column while anyone has an answer to it."""
    rows, zone = listed_sign_ups(subject), ZoneInfo(subject.time_zone)
    asked = [question.text for question in rules_of(subject).questions]
    questions = list(dict.fromkeys([*asked, *(text for row in rows for text in row.answers)]))
    table: Table = [
        ["name", "status", "paid", "email", "club", "rating", "members", "signed_up_at", *questions]
    ]
    table += [
        [
            *(row.name, row.status, "yes" if row.paid else "no", row.email, row.club),
            None if row.rating is None else tidy(row.rating),
            team_as_text(row.members),
            row.created_at.astimezone(zone).replace(microsecond=0),
            *map(row.answers.get, questions),
        ]
        for row in rows
    ]
    content = csv_of(table) if kind == "csv" else xlsx_of({"Sign-ups": table})
    return Download(f"{subject.slug}-sign-ups.{kind}", content)
