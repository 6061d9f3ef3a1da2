import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Browser:
    """Keeps cookies and sends forms. `connect` decides where it goes, whatever the origin says."""

    def __init__(self, origin, connect):
        self.origin, self.connect, self.cookies = origin, connect, SimpleCookie()

    def open(self, path, body=None, **headers):
        headers = {
            "Host": self.origin.partition("//")[2],
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            **{name.replace("_", "-"): value for name, value in headers.items()},
        }
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, body, headers | {"Connection": "close"})
        answer = connection.getresponse()
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        return answer

    def read(self, path, **headers):
        with self.open(path, **headers) as answer:
            assert answer.status == 200
            return answer.read().decode()

    def submit(self, page, action, origin=None, **fields):
        fields["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.read(page))[1]
        kind = "application/x-www-form-urlencoded"
        with self.open(action, urlencode(fields), Origin=origin or self.origin, Content_Type=kind) as answer:
            return answer.status

    def sign_in_as_new_administrator(self, web, name):
        password = f"the long password of {name}"
        command = ["cupboard", "createsuperuser", "--no-input", f"--username={name}", "--email=a@example.org"]
        web.output(*command, DJANGO_SUPERUSER_PASSWORD=password)
        assert self.submit("/admin/login/", "/admin/login/", username=name, password=password) == 302
