"""The Compose file's services as plain processes, on loopback ports and in folders of their own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path

import psycopg

from tests.production.compose import program, read_services
from tests.support.installation import Server, eventually

_DEBIAN_POSTGRESQL = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: -float(p.parent.name))


def reserved_port(owner):
    """Bound but never listening, it stays ours and refuses while its server is dead."""
    holder = owner.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


class Container:
    """One copy of a service. `ports` has the stand-in for each port that the Compose file names."""

    stop_signal = signal.SIGKILL

    def __init__(self, name, service, folder, ports):
        self.name, self.folder, self.ports, self.process = name, folder / name, ports, None
        self.folder.mkdir()
        self.log = folder / f"{name}.log"
        self.command = [self._localised(word) for word in service.get("command", [])]
        self.check = [self._localised(word) for word in service.get("healthcheck", {}).get("test", [])]
        self.env = {name: self._localised(value) for name, value in service.get("environment", {}).items()}
        self.env |= {
            "PATH": os.pathsep.join(
                map(str, [Path(sys.executable).parent, *_DEBIAN_POSTGRESQL, os.environ["PATH"]])
            ),
            "CUPBOARD_HOME": str(self.folder / "data"),
            "PGAPPNAME": name,
        }
        self.user = None
        for variable, port in (("DATABASE_URL", "5432"), ("REDIS_URL", "6379")):  # never anyone else's server
            assert variable not in self.env or f"127.0.0.1:{ports[port]}/" in self.env[variable]

    def _localised(self, text):
        text = re.sub(r"^0\.0\.0\.0$|(?<=[@/])(postgres|redis)(?=:\d)", "127.0.0.1", text)
        return re.sub(r"(?<![\w-])\d{4}(?![\w-])", lambda port: str(self.ports.get(port[0], port[0])), text)

    def start(self):
        (self.folder / "heartbeat").unlink(missing_ok=True)  # or a new worker would seem ready at once
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, user=self.user, stdout=log, stderr=log
            )

    def kill(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def execute(self, *command, **variables):
        return subprocess.run(
            command,
            env=self.env | variables,
            cwd=self.folder,
            user=self.user,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def output(self, *command, **variables):
        done = self.execute(*command, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def passes_check(self):
        kind, *command = self.check
        return self.execute(*{"CMD": [], "CMD-SHELL": ["sh", "-c"]}[kind], *command).returncode == 0

    def wait_until_healthy(self):
        eventually(lambda: not self.is_running or self.passes_check())
        assert self.is_running, self.log.read_text()

    def wait_until_done(self):
        assert self.process.wait(120) == 0, self.log.read_text()


class Redis(Container):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.command += ["--bind", "127.0.0.1"]
        assert all(str(self.ports["6379"]) in words for words in (self.command, self.check))


class PostgreSQL(Container):
    """Does what the image's entry point does with the same variables."""

    stop_signal = signal.SIGQUIT  # every backend dies at once, and the next start recovers from the log

    def __init__(self, *arguments):
        super().__init__(*arguments)
        port, owner, database = str(self.ports["5432"]), self.env["POSTGRES_USER"], self.env["POSTGRES_DB"]
        assert port in self.check
        if os.geteuid() == 0:  # it refuses to run as root
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(password := self.env["POSTGRES_PASSWORD"])
        self.output(
            *("initdb", "--pgdata=data", f"--username={owner}", "--pwfile=password"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"),
        )
        self.output("sh", "-c", f"echo 'CREATE DATABASE {database}' | postgres --single -D data postgres")
        self.command = ["postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        self._address = f"host=127.0.0.1 port={port} user={owner} dbname={database} password={password}"

    def connect(self):
        return psycopg.connect(self._address)

    def query(self, statement, *parameters):
        with self.connect() as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def holding(self, locking_statement, *parameters):
        """Whoever needs the lock stops there, in mid-transaction, for as long as a test likes."""
        connection = self.connect()
        try:
            connection.execute(locking_statement, parameters)
            yield
        finally:
            connection.close()

    def held_up(self, name, kind="%"):
        """The container's name for each backend that is waiting for a lock, by its process id."""
        waiting = "SELECT pid, application_name FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        return {
            pid: found
            for pid, found in self.query(f"{waiting} AND wait_event LIKE %s", kind)
            if found.startswith(name)
        }


class Stack(ExitStack):
    def __init__(self, url):
        super().__init__()
        program("redis-server")
        program("initdb", *_DEBIAN_POSTGRESQL)
        self.services, self.containers = read_services(url), {}

    def up(self):
        """In the order, and on the conditions, that the file gives."""
        # Not under pytest's folder, which PostgreSQL's own user may not enter.
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="cupboard-stack-")))
        folder.chmod(0o711)
        shared_ports = {"5432": reserved_port(self), "6379": reserved_port(self)}
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        for name in TopologicalSorter(needs).static_order():
            for needed, how in needs[name].items():
                {
                    "service_healthy": Container.wait_until_healthy,
                    "service_completed_successfully": Container.wait_until_done,
                }[how["condition"]](self.containers[needed])
            self._create(name, folder, shared_ports)
        self.restore()
        self.token = self.containers["web"].output("cupboard", "token", "organiser")
        return self

    def _create(self, name, folder, shared_ports):
        service, kind = self.services[name], {"postgres": PostgreSQL, "redis": Redis}.get(name, Container)
        copies = service.get("deploy", {}).get("replicas", 1)
        for label in [name] if copies == 1 else [f"{name}-{number + 1}" for number in range(copies)]:
            ports = shared_ports | {"8000": reserved_port(self)}
            self.containers[label] = container = kind(label, service, folder, ports)
            self.callback(container.kill)
            container.start()

    def another_web(self, name, folder, url):
        service = self.services["web"]
        service = service | {"environment": service["environment"] | {"CUPBOARD_URL": url}}
        web = Container(name, service, folder, self.database.ports | {"8000": reserved_port(self)})
        self.callback(web.kill)
        web.start()
        return web

    def restore(self, *, workers=True):
        """What Docker's restart policy would do."""
        left_out = [] if workers else self.named("worker")
        lasting = [one for one in self.containers.values() if one.check and one not in left_out]
        for container in lasting:
            if not container.is_running:
                container.start()
                if isinstance(container, PostgreSQL):
                    container.wait_until_healthy()
        for container in lasting:
            container.wait_until_healthy()

    def named(self, prefix):
        return [container for name, container in sorted(self.containers.items()) if name.startswith(prefix)]

    @property
    def database(self):
        return self.containers["postgres"]

    @property
    def servers(self):
        servers = [Server(web.process, f"http://127.0.0.1:{web.ports['8000']}") for web in self.named("web")]
        for server in servers:
            server.token = self.token
        return servers

    def logs(self):
        return {name: container.log.read_text() for name, container in self.containers.items()}
