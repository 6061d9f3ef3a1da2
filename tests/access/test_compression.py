import gzip

import pytest

from tests.support.cup import Cup

GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture
def cup(owner):
    return Cup.started("swiss", 4, owner=owner, visibility="private")


def test_the_admins_pages_are_compressed_to_lengths_that_vary(desk, cup):
    answers = [desk.get("/events/cup/", headers=GZIP) for _ in range(10)]
    assert len({gzip.decompress(answer.content) for answer in answers}) == 1
    assert len({len(answer.content) for answer in answers}) > 1
    assert desk.get(f"/admin/tournaments/event/{cup.id}/desk/", headers=GZIP)["Content-Encoding"] == "gzip"


def test_a_signed_in_page_that_may_repeat_another_sites_text_is_not(desk, cup):
    admin = f"/admin/tournaments/event/{cup.id}/"
    answers = [
        desk.get(f"{page}?q=guess", headers=GZIP)
        for page in ("/events/cup/", f"{admin}desk/", f"{admin}seats/")
    ]
    answers.append(desk.post(f"{admin}timer/", {"minutes": "guess"}, headers=GZIP))
    assert [(answer.status_code, "Content-Encoding" in answer) for answer in answers] == [(200, False)] * 4
