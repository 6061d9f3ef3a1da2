"""Reads the text of a page's elements, for tests that need no browser."""

from html.parser import HTMLParser


class _Finder(HTMLParser):
    def __init__(self, wanted):
        super().__init__()
        self.wanted, self.found, self.tag, self.depth = wanted, [], None, 0

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if self.depth:
            self.depth += tag == self.tag
            self.found[-1] += " "
        elif self.wanted in (tag, f"#{named.get('id')}", *(f".{c}" for c in named.get("class", "").split())):
            self.tag, self.depth = tag, 1
            self.found.append("")

    def handle_endtag(self, tag):
        self.depth -= bool(self.depth) and tag == self.tag

    def handle_data(self, text):
        if self.depth:
            self.found[-1] += text


def texts(answer, selector):
    """Of each element with one tag, `.class` or `#id`."""
    assert answer.status_code == 200
    finder = _Finder(selector)
    finder.feed(answer.text)
    return [" ".join(text.split()) for text in finder.found]
