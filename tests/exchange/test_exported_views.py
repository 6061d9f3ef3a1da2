"""An export packs each game's views together."""

import pytest

from common.errors import BadInput
from tests.support.every_event import IN_MID_PLAY
from tests.support.files import load
from tests.support.haste import hasty_wizards  # noqa: F401
from tournaments.exchange.event_export import views
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event, Move


@pytest.mark.django_db
@pytest.mark.usefixtures("hasty_wizards")
def test_every_view_of_games_played_side_by_side_comes_back(monkeypatch):
    def views_of(cup):
        return [move.view for move in Move.objects.filter(play__event=cup.id).order_by("id")]

    night = IN_MID_PLAY["wizards-cup-online"]()
    exported = export_event(night.id)
    assert views_of(load(exported)) == views_of(night)
    monkeypatch.setattr(views, "MAX_EXPORT_BYTES", 5000)
    with pytest.raises(BadInput, match="views come to more than"):
        load(exported)
    assert Event.objects.count() == 2
