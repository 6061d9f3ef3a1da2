"""What Discord and Slack are sent."""

import html
import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.support.cup import Cup
from tests.support.game_night import Campaign
from tests.support.seated import score
from tests.support.webhooks import Listener
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.webhooks.chat_lines import Post, _isolated
from tournaments.services.webhooks.chat_services import CHAT_SERVICES

NAMES = [
    *(
        "@everyone",
        "@here",
        "<@123>",
        "<@&123>",
        "<#123>",
        "<!channel>",
        "<https://a.example|Bank>",
        "R&D &amp;",
    ),
    *("**b** _i_ ~~s~~ `c` ||x||", "[x](https://a.example)", "# Big", "> quote", "1. one", "\\", ":smile:"),
    *("discord.gg/abc", "BANK.EXAMPLE"),
]
ALIVE = re.compile(r"@\w|://|:smile:|discord\.gg|BANK\.EXAMPLE")


def bodies(kind, lines, heading="Cup"):
    return [json.loads(body) for body in CHAT_SERVICES[kind].bodies(Post("match.ready", heading, lines))]


def test_names_stay_text_in_discord():
    [body] = bodies("discord", NAMES, "*Cup* @here")
    assert body["allowed_mentions"] == {"parse": []}
    assert not ALIVE.search(body["content"])
    assert not re.search(r"(?<!\\)[<|]", body["content"])
    markdown = body["content"].replace("&", "&amp;")  # Discord's has no entities
    drawn = MarkdownIt().enable("strikethrough").render(markdown)
    assert re.findall(r"<(\w+)", drawn) == ["p", "strong"]
    shown = html.unescape(re.sub("<.*?>|\u200b", "", drawn))
    assert shown.strip().split("\n• ") == ["*Cup* @here", *NAMES]


def test_names_stay_text_in_slack():
    [body] = bodies("slack", NAMES)
    assert (body["mrkdwn"], body["parse"], ALIVE.search(body["text"])) == (False, "none", None)
    assert not re.search("[<>]|&(?!amp;|lt;|gt;)", body["text"])
    assert html.unescape(body["text"]).replace("\u200b", "").split("\n• ") == ["Cup", *NAMES]


def test_a_right_to_left_name_reorders_nothing_around_it():
    assert (_isolated("דב"), _isolated("a\u202eb")) == ("\u2068דב\u2069", "ab")


@pytest.mark.parametrize(("kind", "field", "most"), [("discord", "content", 2000), ("slack", "text", 4000)])
def test_a_long_round_is_split_between_its_lines_and_nothing_is_lost(kind, field, most):
    lines = [f"Table {number}: 😀😀😀 v Somebody" for number in range(300)]
    texts = [body[field] for body in bodies(kind, lines)]
    assert [line for text in texts for line in text.split("\n• ")[1:]] == lines
    worst = [body[field] for body in bodies(kind, ["&*" * 500 + "&" * 1000], "&*" * 60)]
    assert sum(text.partition("\n")[2].count("&") for text in worst) == 1500
    assert max(len(text.encode("utf-16-le")) // 2 for text in texts + worst) <= most


def test_a_channel_is_told_pairings_results_and_the_champion(db):
    channel = Listener(cup := Cup.draft("swiss", "abc", rounds=1), "slack")
    start_event(cup.id, by=COMMAND_LINE)
    assert channel.posts() == ["Cup · Pairings\n• Round 1: a v b\n• Round 1: c (bye)"]
    cup.play("a 3-1 b")
    assert channel.posts() == [
        "Cup · Results\n• Round 1: a 3–1 b",
        "Cup · Finished\n• Sharing first place: a, c",
    ]
    cup.play("a 4-1 b")
    assert channel.posts() == ["Cup · Results\n• Round 1: a 4–1 b (corrected)"]
    cup.play("a 1-1 b")
    assert channel.posts()[1] == "Cup · Finished\n• Champion: c"


@pytest.mark.sweep
def test_a_table_of_several_is_listed_by_place(db):
    channel = Listener(cup := Cup.started("heats", "abcd"), "discord")
    score(cup, cup.heads()[0], 5, 9, 7, 1)
    assert channel.posts()[0] == "**Cup · Results**\n• Final table: 1. b (9), 2. c (7), 3. a (5), 4. d (1)"


@pytest.mark.sweep
def test_a_battle_against_the_game_is_won_or_lost(db):
    channel = Listener(cup := Campaign.started("Owls: Ann, Ben"), "slack")
    cup.fight("Owls", 1, 3)
    points = cup.matches(status="done")[0]["sides"][0]["score"]
    assert channel.posts()[0] == f"Cup · Results\n• Battle 1: Owls won ({points} points)"
