"""docker/compose.yaml, as docker-compose reads it."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml

DOCKER = Path(__file__).parents[2] / "docker"


def program(name, *more_folders):
    path = os.pathsep.join([*map(str, more_folders), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def variables_for(url):
    return {
        "CUPBOARD_URL": url,
        "CUPBOARD_SECRET_KEY": secrets.token_urlsafe(50),
        "POSTGRES_PASSWORD": f"{secrets.token_hex(8)}@/#",  # what would break an address
    }


def compose_config(variables):
    """It needs no engine. The variables take the place of a developer's own .env file."""
    # Debian's docker-compose is version 1, which takes a project's name only as an option.
    project = yaml.safe_load((DOCKER / "compose.yaml").read_text())
    name = project.pop("name")
    with tempfile.NamedTemporaryFile("w") as file:
        print(*(f"{key}='{value}'" for key, value in variables.items()), sep="\n", file=file, flush=True)
        command = [
            program("docker-compose"),
            *("--project-name", name, "--project-directory", DOCKER),
            *("--env-file", file.name, "--file", "-", "config"),
        ]
        return subprocess.run(
            command,
            input=yaml.safe_dump(project),
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
            timeout=120,
        )


def read_services(url):
    done = compose_config(variables_for(url))
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]
