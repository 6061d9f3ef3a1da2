import gc
import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_PEER_SECONDS = 900


@dataclass(frozen=True, slots=True)
class Finding:
    work: str
    measured: str
    target: str
    met: bool


def seconds_for(work: Callable[[], object]) -> float:
    gc.collect()  # so that one run doesn't pay for another's rubbish
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ask_peer(script: str, question: dict[str, Any]) -> Any:
    """The peer times itself, so starting Node.js isn't counted against it."""
    command = ["node", str(Path(__file__).parent / "peers" / script)]
    done = subprocess.run(
        command,
        input=json.dumps(question),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=_PEER_SECONDS,
    )
    return json.loads(done.stdout)
