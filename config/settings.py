"""Settings come from the environment; docs/running.md lists the variables."""

from datetime import timedelta
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from zoneinfo import ZoneInfoNotFoundError

import django_stubs_ext
import environ
import platformdirs
import tzlocal
from corsheaders.defaults import default_headers
from django.core.exceptions import ImproperlyConfigured
from django.templatetags.static import static
from django.urls import reverse_lazy
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from config.home import secret_key_of
from config.https import LOOPBACK_HOSTS
from config.mail import mail_settings
from config.services import checked_redis_url, database_at

django_stubs_ext.monkeypatch()
env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
CUPBOARD_HOME = (
    Path(env.str("CUPBOARD_HOME", "") or platformdirs.user_data_dir("cupboard", appauthor=False))
    .expanduser()
    .resolve()
)
REDIS_URL = checked_redis_url(env.str("REDIS_URL", ""))

DEBUG = env.bool("CUPBOARD_DEBUG", False)
CUPBOARD_SECRET_KEY = env.str("CUPBOARD_SECRET_KEY", "")
SECRET_KEY = CUPBOARD_SECRET_KEY or secret_key_of(CUPBOARD_HOME)
CUPBOARD_ALLOWED_HOSTS: list[str] = env.list("CUPBOARD_ALLOWED_HOSTS", default=[])
ALLOWED_HOSTS = CUPBOARD_ALLOWED_HOSTS or LOOPBACK_HOSTS
CUPBOARD_NETWORK_URL = ""  # how other devices reach this server; `serve` fills it in when they can


def _limit(name: str, default: int, *, least: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or not least <= int(text) <= 10**9:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to a billion, not {text!r}.")
    return int(text)


def _networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(one.strip(), strict=False) for one in env.str(name, "").split(",") if one.strip()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must look like 127.0.0.1/32,192.168.1.0/24: {error}.") from None


CUPBOARD_WEBHOOK_NETWORKS = _networks("CUPBOARD_WEBHOOK_NETWORKS")
CUPBOARD_MAX_STREAMS = _limit("CUPBOARD_MAX_STREAMS", 10_000, least=0)
CUPBOARD_WRITES_PER_MINUTE = _limit("CUPBOARD_WRITES_PER_MINUTE", 10_000, least=0)
CUPBOARD_SIGN_IN_ATTEMPTS = _limit("CUPBOARD_SIGN_IN_ATTEMPTS", 10, least=1)
CUPBOARD_LOCKOUT_MINUTES = _limit("CUPBOARD_LOCKOUT_MINUTES", 15, least=1)

_MAIL = mail_settings(
    *(env.str(name, "").strip() for name in ("EMAIL_URL", "CUPBOARD_MAIL_FROM", "CUPBOARD_URL"))
)
globals().update(_MAIL)
CUPBOARD_SENDS_MAIL = bool(_MAIL)

INSTALLED_APPS = [
    "tournaments",
    "unfold",
    "django.contrib.admin.apps.SimpleAdminConfig",  # its pages load with the routes, which no command needs
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "corsheaders",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.compression.CompressPages",
    "corsheaders.middleware.CorsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.admin.limits.LimitWrites",
    "tournaments.admin.busy.AnswerWhenBusy",
    "axes.middleware.AxesMiddleware",
]
# Addresses hold keys. With no-referrer, browsers would send "Origin: null" and fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"  # so widgets can use templates/
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.links.display_key",
            ]
        },
    }
]

DATABASES = {"default": database_at(env.str("DATABASE_URL", ""), CUPBOARD_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tournaments.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]

# Both together: a hall shares one address, and anyone anywhere can type an organiser's name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "tournaments.networks.client_network"
AXES_LOCKOUT_CALLABLE = "tournaments.admin.limits.locked_out"
AXES_FAILURE_LIMIT = CUPBOARD_SIGN_IN_ATTEMPTS
AXES_COOLOFF_TIME = timedelta(minutes=CUPBOARD_LOCKOUT_MINUTES)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# A name may be a password in the wrong box, and `next` may be an invitation's address.
AXES_SENSITIVE_PARAMETERS = ["username", "next", "key", "csrfmiddlewaretoken"]

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English")]  # shared pages are drawn once for each
LOCALE_PATHS = [BASE_DIR / "tournaments" / "locale"]
TIME_ZONE = "UTC"
try:  # asked here, because Django then sets the process's zone to TIME_ZONE
    CUPBOARD_MACHINE_ZONE = tzlocal.get_localzone_name() or "UTC"
except ZoneInfoNotFoundError:  # its settings disagree, so `load` asks for one
    CUPBOARD_MACHINE_ZONE = ""

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so there is no collect step

# With debug off, Django would otherwise send errors only to e-mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.redaction.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "cupboard"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ROUTES = {
    "cupboard.work_ahead": {"queue": "cupboard-forecasts"},
    "cupboard.send_out": {"queue": "cupboard-outgoing"},
}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0

CORS_ALLOW_ALL_ORIGINS = True  # without credentials, so another site sees only what is public
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = (*default_headers, "idempotency-key", "if-none-match")
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tournaments.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsing.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Cupboard",
    "DESCRIPTION": "Events and leagues, their boards and their results.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Without the stock hook, each enum stays beside its field.
    "POSTPROCESSING_HOOKS": ["tournaments.api.schema.add_shared_errors"],
    "COMPONENT_SPLIT_REQUEST": True,  # or an uploaded file would be described as an address
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}


def _menu_item(title: object, icon: str, model: str, *, is_for_all: bool = True) -> dict[str, object]:
    return {
        "title": title,
        "icon": icon,
        "link": reverse_lazy(f"admin:tournaments_{model}_changelist"),
        "permission": lambda request: is_for_all or request.user.is_superuser,
    }


def _mail_item(title: object, icon: str, page: str, *, is_for_all: bool = True) -> dict[str, object]:
    return {
        "title": title,
        "icon": icon,
        "link": reverse_lazy(f"admin:{page}"),
        "permission": lambda request: CUPBOARD_SENDS_MAIL and (is_for_all or request.user.is_superuser),
    }


_static = lazy(static, str)
UNFOLD = {
    "SITE_TITLE": "Cupboard",
    "SITE_HEADER": "Cupboard",
    "SITE_SYMBOL": "trophy",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": _static("tournaments/icon.svg")}],
    "STYLES": [_static("tournaments/admin.css")],
    "SCRIPTS": [_static("tournaments/taps.js"), _static("tournaments/connection.js")],
    "SHOW_HISTORY": False,  # events keep a fuller history of their own
    "COLORS": {
        "primary": {
            str(weight): f"oklch({lightness}% {chroma} 162)"
            for weight, lightness, chroma in [
                (50, 98, 0.02),
                (100, 95, 0.05),
                (200, 90, 0.09),
                (300, 84, 0.13),
                (400, 76, 0.16),
                (500, 68, 0.15),
                (600, 50, 0.11),
                (700, 44, 0.10),
                (800, 38, 0.08),
                (900, 32, 0.07),
                (950, 25, 0.05),
            ]
        }
    },
    "SIDEBAR": {
        "navigation": [
            {
                "items": [
                    {"title": _("Tonight"), "icon": "home", "link": reverse_lazy("admin:index")},
                    _menu_item(_("Events"), "trophy", "event"),
                    _menu_item(_("Leagues"), "leaderboard", "league"),
                    {
                        "title": _("Games"),
                        "icon": "casino",
                        "link": reverse_lazy("admin:games"),
                        "permission": lambda request: request.user.may_create,
                    },
                    _menu_item(_("Packs"), "playing_cards", "savedpack"),
                    _menu_item(_("API tokens"), "key", "apitoken"),
                    _menu_item(_("Organisers"), "group", "user", is_for_all=False),
                    _mail_item(_("Mail"), "outbox", "mail", is_for_all=False),
                    _mail_item(_("Your email address"), "alternate_email", "own_address"),
                ]
            }
        ]
    },
}

from config.https import *  # noqa: E402, F403 - last, since it overrides the hosts
