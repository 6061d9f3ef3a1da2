from tournaments.models import Entrant, Event
from tournaments.store.compiled import Compiled, OneOf


def test_a_compiled_query_finds_what_the_orm_finds_whatever_it_is_given(db):
    event, other = (Event.objects.create(name=name, slug=name, options={"legs": 2}) for name in "ab")
    ids = [
        Entrant.objects.create(event=own, number=n, seed=9 - n, name=f"{n}%s", name_key=str(n)).pk
        for own in (event, other)
        for n in (1, 2, 3)
    ]
    builds = []

    @Compiled
    def chosen(event, ids):
        builds.append(event)
        rows = Entrant.objects.filter(OneOf("id", ids), event=event).exclude(name="2%s")
        return rows.values_list("name", "event__options", "passed_over")

    assert chosen(event.pk, ids) == [("3%s", {"legs": 2}, False), ("1%s", {"legs": 2}, False)]
    assert [row[0] for row in chosen(other.pk, {ids[0], ids[3], *range(10**6, 10**6 + 40_000)})] == ["1%s"]
    assert chosen(event.pk, []) == []
    assert len(builds) == 1

    [whole] = Compiled(lambda slug: Event.objects.filter(slug=slug))("a")
    assert (whole, whole.uuid, whole.created_at) == (event, event.uuid, event.created_at)
