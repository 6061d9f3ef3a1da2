"""Reads what is stored for a webhook, with no worker and no receiver."""

import json

from tournaments.services.actors import COMMAND_LINE
from tournaments.services.webhooks.editing import add_webhook


class Listener:
    def __init__(self, cup, kind="json", url="https://example.org/hook"):
        self.webhook, self._seen = add_webhook(cup.id, url, kind, by=COMMAND_LINE), 0

    def news(self):
        """The bodies since it was last asked."""
        rows = list(self.webhook.deliveries.filter(pk__gt=self._seen).order_by("id"))
        self._seen = rows[-1].pk if rows else self._seen
        return [json.loads(row.body) for row in rows]

    def told(self):
        """The same, each as its type and whom it is about."""
        return [" ".join([body["type"], *_names(body["data"])]) for body in self.news()]

    def posts(self):
        return [body.get("content") or body["text"] for body in self.news()]


def _names(data):
    if "match" in data:
        return [side["name"] or "?" for side in data["match"].get("sides", ())]
    return [data["entrant"]["name"]] if "entrant" in data else data.get("champions", [])
