from pydantic import RootModel
from rest_framework import serializers

from tournaments.api.serializers import Body, Confirmable, NewEntrantSerializer, id_field
from tournaments.api.timetable import ClockTimeField
from tournaments.board.leagues import shapes
from tournaments.engine.limits import MAX_ENTRANTS, MAX_MATCHES
from tournaments.models import Division, Event, League
from tournaments.services.leagues.settling import Settlement


class LeagueSerializer(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = ["slug", "name", "visibility", "time_zone"]
        read_only_fields = fields


class LeagueEditSerializer(Body):
    name = serializers.CharField(required=False)
    visibility = serializers.ChoiceField(Event.Visibility.values, required=False)
    time_zone = serializers.CharField(required=False)


class NewLeagueSerializer(LeagueEditSerializer):
    name = serializers.CharField()
    season = serializers.CharField(default="", allow_blank=True, help_text="The first one's name.")


class NameSerializer(Body):
    name = serializers.CharField()


class DivisionRulesSerializer(Body):
    promoted = serializers.IntegerField(required=False)
    relegated = serializers.IntegerField(required=False)
    placing_points = serializers.ListField(
        child=serializers.FloatField(), required=False, max_length=MAX_ENTRANTS, help_text="Of a series."
    )
    best_counted = serializers.IntegerField(required=False, help_text="Of a series' events. 0 for all.")


class DivisionEditSerializer(DivisionRulesSerializer):
    name = serializers.CharField(required=False)
    position = serializers.IntegerField(required=False, help_text="From 1, at the top.")


class NewDivisionSerializer(DivisionRulesSerializer):
    name = serializers.CharField()
    kind = serializers.ChoiceField(Division.Kind.values, default=Division.Kind.ROUND_ROBIN.value)
    players = serializers.ListField(child=NewEntrantSerializer(), default=list, max_length=MAX_ENTRANTS)
    options = serializers.DictField(default=dict, help_text="Those of the format `round-robin`.")
    pack = serializers.CharField(default="", allow_blank=True, help_text="One of your own, for its game.")


class SeedingSerializer(Confirmable):
    by = serializers.ChoiceField(["ratings", "table"])


class NightsSerializer(Body):
    first = ClockTimeField(help_text="By the league's clocks, with no zone.")
    every_weeks = serializers.IntegerField(required=False, help_text="1 or 2.")
    rounds_a_night = serializers.IntegerField(required=False)
    match_minutes = serializers.IntegerField(required=False)
    tables = serializers.IntegerField(required=False, help_text="Shared by the divisions.")
    blocked = serializers.ListField(child=serializers.DateField(), default=list, max_length=MAX_ENTRANTS)


class SettledMatchSerializer(Body):
    id = id_field()
    outcome = serializers.ChoiceField([one.value for one in Settlement], help_text="Who wins by walkover.")


class SettleSerializer(Body):
    outcome = serializers.ChoiceField(["void", "walkover"])
    matches = serializers.ListField(
        child=SettledMatchSerializer(), default=list, max_length=MAX_MATCHES, help_text="Any exceptions."
    )


class NextDivisionSerializer(Body):
    players = serializers.ListField(child=id_field(), max_length=MAX_ENTRANTS)


class NextSeasonSerializer(Body):
    name = serializers.CharField(default="", allow_blank=True)
    divisions = serializers.ListField(
        child=NextDivisionSerializer(), required=False, max_length=100, help_text="Instead of the proposal's."
    )
    first_night = ClockTimeField(required=False, help_text="Repeats the last season's nights from then.")


class MergeSerializer(Body):
    duplicate = id_field()


class SplitSerializer(NameSerializer):
    appearances = serializers.ListField(child=id_field(), max_length=MAX_ENTRANTS)


class ConfirmedSerializer(Body):
    id = id_field()
    player = id_field(required=False, help_text="If it is someone else.")


class ConfirmationSerializer(Body):
    appearances = serializers.ListField(child=ConfirmedSerializer(), max_length=MAX_ENTRANTS)


class LeagueAnswer(RootModel[shapes.LeagueDocument]):
    pass


class PlayerAnswer(RootModel[shapes.PlayerDocument]):
    pass


class Fixtures(RootModel[list[shapes.Fixture]]):
    pass


class Appearances(RootModel[list[shapes.AppearanceDocument]]):
    pass


class NextSeasonAnswer(RootModel[shapes.NextSeason]):
    pass
