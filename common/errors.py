"""Refusals: what a person got wrong, as opposed to a bug."""

from collections.abc import Mapping, Sequence


class Refusal(Exception):
    """Says what is wrong and what to do. `code` is stable, for programs."""

    code = "refused"

    def __init__(self, detail: str, *, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class BadInput(Refusal):
    """The input could never be right. `errors` holds the messages by field, or by `field.part`."""

    code = "invalid"

    def __init__(self, errors: Mapping[str, str | Sequence[str]]) -> None:
        self.errors = {
            field: [messages] if isinstance(messages, str) else list(messages)
            for field, messages in errors.items()
        }
        lines = (f"{path}: {text}" for path, texts in self.errors.items() for text in texts)
        super().__init__("\n".join(lines))

    @property
    def messages(self) -> list[str]:
        """For where the field is plain from the setting."""
        return [text for texts in self.errors.values() for text in texts]


class Conflict(Refusal):
    """The input doesn't fit the event as it stands."""

    code = "conflict"
