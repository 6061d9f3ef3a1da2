"""Cupboard with an https:// address, behind nginx as docker/nginx.conf sets it up."""

import json
import ssl
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPSConnection

import pytest

from tests.production.browser import Browser
from tests.production.certificates import write_certificate
from tests.production.compose import DOCKER, program
from tests.production.evening import entrants, matches_of
from tests.production.stack import reserved_port
from tests.support.installation import eventually
from tests.support.requests import result
from tournaments.links import qr_code

pytestmark = pytest.mark.production

URL = "https://cups.example.org"


class Site(ExitStack):
    """One more web process on the stack's database, with nginx in front."""

    def open(self, stack, folder):
        nginx = program("nginx", "/usr/sbin")
        self.folder, self.port = folder, reserved_port(self)
        self.web = stack.another_web("web", folder, URL)
        self.callback(self.web.kill)
        self._configure()
        self.web.wait_until_healthy()
        proxy = self.enter_context(
            subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        )
        self.callback(proxy.kill)
        eventually(lambda: (folder / "nginx.pid").exists() or proxy.poll() is not None)
        assert proxy.poll() is None
        return self

    def _configure(self):
        write_certificate(self.web.folder)
        site = (DOCKER / "nginx.conf").read_text()
        for shipped, own in {
            "127.0.0.1:8000;": f"127.0.0.1:{self.web.ports['8000']};",
            "127.0.0.1:8001;": f"127.0.0.1:{reserved_port(self)};",  # the second web process is down
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen 80;": f"listen 127.0.0.1:{reserved_port(self)};",
            "/etc/ssl/cupboard": str(self.web.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, own)
        buffers = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {buffers}\n{site} }}"
        )

    def browser(self):
        trust = ssl.create_default_context(cafile=self.web.folder / "certificate.pem")
        return Browser(URL, lambda: HTTPSConnection("127.0.0.1", self.port, timeout=60, context=trust))

    def proxy_logs(self):
        return "".join(log.read_text() for log in self.folder.glob("cupboard*.log"))


@pytest.fixture(scope="module")
def site(running_stack, tmp_path_factory):
    running_stack.restore()
    with Site() as closed:
        yield closed.open(running_stack, tmp_path_factory.mktemp("site"))


def test_the_deployment_checks_are_clean(site):
    printed = site.web.output("cupboard", "check", "--deploy", "--fail-level", "WARNING")
    assert printed == "System check identified no issues (2 silenced)."  # HSTS for subdomains, and preloading


@pytest.mark.parametrize("url", ["cups.example.org", "https://example.org/cups/", "https://a:b@example.org"])
def test_an_address_that_cannot_work_is_refused(site, url):
    done = site.web.execute("cupboard", "token", "organiser", CUPBOARD_URL=url)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False)
    assert "CUPBOARD_URL must be" in done.stderr


def test_plain_http_is_sent_to_https_and_other_hosts_are_refused(site):
    direct = Browser(URL, lambda: HTTPConnection("127.0.0.1", site.web.ports["8000"], 60))
    with direct.open("/admin/") as answer:
        assert (answer.status, answer.headers["Location"]) == (301, f"{URL}/admin/")
    with site.browser().open("/") as answer:
        assert (answer.status, answer.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
    with site.browser().open("/", Host="other.example.org") as answer:
        assert answer.status == 400


def test_forms_work_from_the_site_alone_and_cookies_stay_on_https(site):
    browser = site.browser()
    assert browser.submit("/admin/login/", "/admin/login/", origin="https://other.example.org") == 403
    browser.sign_in_as_new_administrator(site.web, "chief")
    assert "Tonight" in browser.read("/admin/")
    assert all(browser.cookies[name]["secure"] for name in ("sessionid", "csrftoken"))


def test_links_and_codes_have_the_public_address_and_keys_stay_out_of_the_proxys_logs(stack, site):
    slug = stack.servers[0].started("golden-cup", entrants(4, "human"))["slug"]
    browser = site.browser()
    assert qr_code(f"{URL}/events/{slug}/") in browser.read(f"/events/{slug}/display/")
    for host in ("cups.example.org", "127.0.0.1:8000"):  # some proxies send the address that they call
        seats = browser.read(
            f"/api/v1/events/{slug}/seats/", Authorization=f"Bearer {stack.token}", Host=host
        )
        seat = json.loads(seats)[0]
        assert seat["url"] == f"{URL}/seats/{seat['key']}/"
    browser.read(f"/seats/{seat['key']}/")
    browser.read(f"/api/v1/seats/{seat['key']}/")
    browser.read(f"/events/{slug}/print/?key={seat['key']}", Referer=seat["url"])
    eventually(lambda: f"GET /events/{slug}/print/ 200" in site.proxy_logs())
    assert "GET /seats/KEY 200" in site.proxy_logs()
    assert seat["key"] not in site.proxy_logs()


def test_a_stream_is_passed_on_as_it_comes(stack, site):
    server = stack.servers[0]
    board = server.started("single-elimination", entrants(4, "human"))
    with site.browser().open(f"/api/v1/events/{board['slug']}/stream/") as stream:
        versions = (json.loads(line[5:])["version"] for line in stream if line.startswith(b"data:"))
        assert next(versions) == board["version"]
        match = matches_of(board)[0]
        server.api("PUT", f"matches/{match['id']}/result/", result(match, 1, 0))
        assert next(versions) == board["version"] + 1


def test_the_proxy_admits_65_megabytes_as_the_server_does(site):
    def first_answer(size):
        connection = site.browser().connect()
        connection.request("POST", "/", headers={"Content-Length": str(size), "Expect": "100-continue"})
        with connection.sock as channel, channel.makefile("rb") as lines:
            return int(lines.readline().split()[1])

    assert (first_answer(65 * 2**20), first_answer(65 * 2**20 + 1)) == (100, 413)
