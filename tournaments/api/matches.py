from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import IntegerField, ListField

from tournaments.api import serializers
from tournaments.api.base import CupboardView
from tournaments.api.serializers import MatchAnswer, answers
from tournaments.board.one_match import read_match
from tournaments.engine.scores import Scoreline
from tournaments.models import Role
from tournaments.services.progress import clear_progress, note_progress
from tournaments.services.results import Report, clear_result, record_results
from tournaments.services.simulation_requests import request_simulation


class MatchResult(CupboardView):
    @extend_schema(request=serializers.ResultSerializer, responses=answers(200, MatchAnswer))
    def put(self, request: Request, id: int) -> Response:
        """Enter or correct a result. Sending the stored result again changes nothing."""
        event = self.own_event(Role.SCOREKEEPER, matches__id=id)
        body = self.read(serializers.ResultSerializer)
        entrants = [side.pop("entrant", None) for side in body["sides"]]
        report = Report(Scoreline.from_data(body), body["version"], entrants)
        record_results(event.pk, {id: report}, by=self.actor, confirm=body["confirm"])
        return Response(read_match(id))

    @extend_schema(parameters=[serializers.VersionSerializer], responses=answers(200, MatchAnswer))
    def delete(self, request: Request, id: int) -> Response:
        """Clear a result."""
        self.own_event(Role.SCOREKEEPER, matches__id=id)
        query = self.read(serializers.VersionSerializer, request.query_params.dict())
        clear_result(id, seen_version=query["version"], by=self.actor, confirm=query["confirm"])
        return Response(read_match(id))


class ProgressSerializer(serializers.Body):
    scores = ListField(child=IntegerField(), max_length=8, help_text="In the board's order.")


class MatchProgress(CupboardView):
    @extend_schema(request=ProgressSerializer, responses=answers(200, MatchAnswer))
    def put(self, request: Request, id: int) -> Response:
        """Show a running score, which counts in no table. The match's version stays as it is."""
        self.own_event(Role.SCOREKEEPER, matches__id=id)
        note_progress(id, self.read(ProgressSerializer)["scores"], by=self.actor)
        return Response(read_match(id))

    @extend_schema(responses=answers(200, MatchAnswer))
    def delete(self, request: Request, id: int) -> Response:
        """Take back a call or a running score, so that the match is ready again."""
        self.own_event(Role.SCOREKEEPER, matches__id=id)
        clear_progress(id, by=self.actor)
        return Response(read_match(id))


class MatchSimulation(CupboardView):
    @extend_schema(request=serializers.SimulationSerializer, responses=answers(202, MatchAnswer))
    def post(self, request: Request, id: int) -> Response:
        """Have a worker play the match from its entrants' ratings, or by its game's rules."""
        self.own_event(matches__id=id)
        request_simulation(id, self.read(serializers.SimulationSerializer).get("lineup"), by=self.actor)
        return Response(read_match(id), status.HTTP_202_ACCEPTED)
