"""Writes TRF lines by the specification's columns, and asks gacrux's own checker about a file."""

import json
import sys
from unittest.mock import patch


def player(rank, name, *cells, title="", rating="", federation="", fide_id="", points=""):
    details = (
        f"001 {rank:>4} m{title:>3} {name:<33} {rating:>4} {federation:3} {fide_id:>11} {'':10} {points:>4}"
    )
    return details + " " * 5 + "".join(f"{cell:>10}" for cell in cells)


def rounds_by_the_rules(content, folder):
    """For each round, whether the checker would have paired it just so. It runs as its command does."""
    from gacrux.pairingchecker import pairingchecker  # noqa: PLC0415

    (given := folder / "event.trf").write_bytes(content)
    verdict = folder / "verdict.json"
    with patch.object(sys, "argv", ["pairingchecker", "-c", "-i", str(given), "-o", str(verdict)]):
        pairingchecker().common_main()
    return [one["check"] for one in json.loads(verdict.read_text())["pairingResult"]["roundpairing"]]
