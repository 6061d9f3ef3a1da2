"""What others do at a running server, through the API, while a browser test watches one page."""

from playwright.sync_api import expect


def seat_links(server, board):
    """By name."""
    links = server.api("GET", f"events/{board['slug']}/seats/")[1]
    return {link["name"]: f"{server.url}/seats/{link['key']}/" for link in links}


def named(*names):
    return [{"name": name} for name in names]


def matches_of(server, board):
    stages = server.api("GET", f"events/{board['slug']}/board/")[1]["stages"]
    return [match for stage in stages for match in stage["matches"]]


def report(server, link, match, mine, theirs):
    body = {"version": match["version"], "mine": {"score": mine}, "theirs": {"score": theirs}}
    assert server.api("PUT", f"seats/{link.split('/')[-2]}/matches/{match['id']}/report/", body)[0] == 200


def update(server, board, page):
    """Change the event, and wait until the page shows that."""
    version = server.api("POST", f"events/{board['slug']}/timer/", {"minutes": 30})[1]["version"]
    expect(page.locator("main[data-version], .desk")).to_have_attribute("data-version", str(version))
