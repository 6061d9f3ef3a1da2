"""`cupboard serve`, which on SIGUSR1 prints how many queries, board builds and compressions it has made."""

import gzip
import json
import signal
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

import django
from django.db.backends.utils import CursorWrapper

from config.cli import main

_counts: Counter[str] = Counter()


def _count(owner: object, name: str, label: str) -> None:
    real: Callable[..., Any] = getattr(owner, name)

    def counted(*arguments: Any, **more: Any) -> Any:
        _counts[label] += 1
        return real(*arguments, **more)

    setattr(owner, name, counted)


if __name__ == "__main__":
    django.setup()
    _count(CursorWrapper, "execute", "queries")
    _count(import_module("tournaments.board.cache"), "build_board", "builds")
    _count(gzip, "compress", "compressions")
    signal.signal(signal.SIGUSR1, lambda *_: print(f"counts {json.dumps(_counts)}", flush=True))
    sys.argv[1:] = ["serve", "--port", "0"]
    main()
