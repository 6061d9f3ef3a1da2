from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.models import Event


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Event.objects.exists()
    except Error:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "ok"})
