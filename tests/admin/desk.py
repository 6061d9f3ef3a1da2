"""An organiser at the admin, spared the work that a test of one form isn't about."""

import os
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.template import Template
from django.template.loader import get_template
from django.template.response import SimpleTemplateResponse
from django.test import Client
from unfold.sites import UnfoldAdminSite

IN_DEPTH = int(os.environ.get("CUPBOARD_TEST_SEEDS", "1")) > 1
_BARE = {
    "admin/base_site.html": (
        "{{ title }} {{ original }}{% include 'unfold/helpers/messages.html' %}"
        "{% block content %}{% endblock %}"
    ),
    "unfold/layouts/skeleton.html": "{% block base %}{% endblock %}",  # around the sign-in form
}


@pytest.fixture(autouse=True)
def bare_admin(request, monkeypatch):
    """The menus around an admin page take longer to draw than the page, and decide nothing."""
    if IN_DEPTH or request.node.get_closest_marker("whole_admin"):
        return
    monkeypatch.setattr(UnfoldAdminSite, "get_sidebar_list", lambda _site, _request: [])
    for name, source in _BARE.items():  # other settings would have every template compiled again
        monkeypatch.setattr(get_template(name).template, "nodelist", Template(source).nodelist)


class _Browser(Client):
    """Sends a form in parts only if it has a file, as parts are slow to read."""

    def post(self, path, data=None, content_type=None, **more):
        if content_type:
            return super().post(path, data, content_type, **more)
        pairs = [
            (name, one)
            for name, value in (data or {}).items()
            for one in (value if isinstance(value, list | tuple) else [value])
        ]
        if any(hasattr(one, "read") for _name, one in pairs):
            return super().post(path, data, **more)
        return super().post(path, urlencode(pairs), "application/x-www-form-urlencoded", **more)


@pytest.fixture
def desk(owner):
    session, client = SessionStore(), _Browser()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(owner.pk), owner.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def submit(desk, page, **changes):
    """Sends the page's form with these changes, without drawing the page first."""
    with mock.patch.object(SimpleTemplateResponse, "rendered_content", ""):
        form = desk.get(page).context_data["form"]
    values = {field.name: field.value() for field in form if not hasattr(field.field, "fields")}
    filled_in = {name: value for name, value in values.items() if value is not None and value is not False}
    return desk.post(page, filled_in | changes)
