"""An export's logo, and what its event had from a league, which the file doesn't bring along."""

from base64 import b64decode, b64encode
from io import BytesIO
from typing import Any

from common.errors import BadInput
from tournaments.looks.logos import EncodedLogo, encoded_logo
from tournaments.store.announcements import announcement_of, read_logo
from tournaments.store.queries import event_with


def announced_fields(event_id: int) -> dict[str, Any]:
    event = event_with(event_id)
    shown = {name: value for name, value in announcement_of(event)._asdict().items() if value}
    logo = shown.pop("logo_hash", None) and read_logo(event)
    return shown | ({"logo": b64encode(logo).decode()} if logo else {})


def logo_in(event: dict[str, Any]) -> EncodedLogo | None:
    """It is trusted no more than an upload is."""
    if not event.get("logo"):
        return None
    try:
        return encoded_logo(BytesIO(b64decode(event["logo"], validate=True)))
    except BadInput as refusal:
        raise ValueError(refusal.messages[0]) from refusal
