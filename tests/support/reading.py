"""Reads a page that the test client fetched."""

import html
import re


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def found_on(page):
    """The answer to a search, without the fold that lists their matches."""
    answer = re.search(
        r'<section [^>]*id="found">(.*?)(<details|</section>)', page.content.decode(), re.DOTALL
    )
    return answer and text_of(answer[1])


def lit_rows(page):
    rows = re.findall(r'<tr[^>]* aria-current="true">.*?<bdi>(.*?)</bdi>', page.content.decode(), re.DOTALL)
    return [html.unescape(name) for name in rows]


def addresses_on(page):
    found = re.findall(r'(?:href|data-stream)="([^"#][^"]*)"', page.content.decode())
    return {html.unescape(address).partition("#")[0] for address in found}
