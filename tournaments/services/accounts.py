"""Organisers' accounts and their API tokens."""

import secrets
from itertools import chain, count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.models import ApiToken, User
from tournaments.services.mail.addresses import checked_address


@transaction.atomic
def organiser_named(name: str) -> User:
    """A new one can't sign in until given a password, and is never a superuser."""
    name = User.normalize_username(name)
    newcomer = User(username=name, is_staff=True)
    newcomer.set_unusable_password()
    try:
        newcomer.clean_fields()
    except ValidationError as invalid:
        raise BadInput({"organiser": invalid.messages}) from invalid
    return User.objects.get_or_create(
        username=name, defaults={"is_staff": True, "password": newcomer.password}
    )[0]


def set_address(user: User, address: str, *, password: str) -> None:
    """It takes the password, since whoever chooses the address can go on to choose that. Empty is none."""
    if not user.check_password(password):
        raise BadInput({"password": _("That isn’t your password.")})
    user.email = address and checked_address("email", address)
    user.save(update_fields=["email"])


def issue_token(user: User) -> str:
    """Only a hash is stored, so this is the one time the token can be read."""
    token = f"cup_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=ApiToken.digest_of(token), ending=token[-4:])
    return token


@transaction.atomic
def create_first_administrator() -> tuple[str, str] | None:
    """The new account's name and password, or None if the installation has an administrator."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    names = chain(["admin"], (f"admin{number}" for number in count(2)))
    name = next(name for name in names if not User.objects.filter(username=name).exists())
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser(name, password=password)
    return name, password
