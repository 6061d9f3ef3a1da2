"""Reads a page's form as a browser would send it, for tests that need no browser."""

from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open = [], None

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "form":
            self.forms.append({})
        elif tag == "option":
            if "selected" in named or self.open not in self.forms[-1]:
                self.forms[-1][self.open] = named["value"]
        elif "name" not in named or not self.forms:
            pass
        elif tag in ("select", "textarea"):
            self.open = named["name"]
            self.forms[-1] |= {self.open: ""} if tag == "textarea" else {}
        elif tag == "input" and ("checked" in named or named.get("type") not in ("checkbox", "radio")):
            self.forms[-1][named["name"]] = named.get("value", "on" if "checked" in named else "")

    def handle_data(self, text):
        if self.lasttag == "textarea" and self.open:
            self.forms[-1][self.open] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def form_in(answer, having=None):
    """The values of the page's last form, or of its last one with that field."""
    controls = _Controls()
    controls.feed(answer.text)
    return [form for form in controls.forms if having is None or having in form][-1]
