from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tournaments.models import ApiToken, User
from tournaments.store.compiled import Compiled, Given


@Compiled
def _holders(digest: Given) -> QuerySet[User]:
    return User.objects.filter(api_tokens__digest=digest, is_active=True)


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, str]:
        """Return its holder and its digest."""
        for holder in _holders(digest := ApiToken.digest_of(key)):
            return holder, digest
        raise AuthenticationFailed(_("This token is unknown or has been revoked."))


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `cupboard token NAME`."}
