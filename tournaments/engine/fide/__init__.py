"""Chess by FIDE's rules. Only `adapter.py` knows gacrux, which does the pairing and the tiebreaks."""
