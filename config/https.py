"""Settings that follow from CUPBOARD_URL, the public address. Without it, a hall is served as it is."""

import re

import environ
from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(?P<port>:[0-9]{1,5})?/?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_env = environ.Env()

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]


def _read_origin(url: str) -> tuple[str, str, str]:
    """The scheme, host and port, spelled as a browser would send them."""
    if not (found := _ORIGIN.fullmatch(url.strip().lower())):
        raise ImproperlyConfigured(
            "CUPBOARD_URL must be a scheme and a host with no path, such as https://cups.example.org."
        )
    scheme, host, port = found.groups("")
    return scheme, host, "" if port == _USUAL_PORTS[scheme] else port


CUPBOARD_URL: str = _env.str("CUPBOARD_URL", "")

if CUPBOARD_URL:
    _scheme, _host, _port = _read_origin(CUPBOARD_URL)
    CUPBOARD_URL = CUPBOARD_NETWORK_URL = f"{_scheme}://{_host}{_port}"
    CSRF_TRUSTED_ORIGINS = [CUPBOARD_URL]
    # Health checks come by loopback.
    ALLOWED_HOSTS: list[str] = [_host, *LOOPBACK_HOSTS]
    ALLOWED_HOSTS += _env.list("CUPBOARD_ALLOWED_HOSTS", default=[])

    if _scheme == "https":
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = _host + _port
        SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
        # Django's checks ask for subdomains and preloading. Those would force HTTPS, for a year or more,
        # on other sites under the same name, which aren't Cupboard's to decide for.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
