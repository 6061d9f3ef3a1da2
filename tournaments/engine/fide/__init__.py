"""Chess by FIDE's rules. Only `adapter.py` and `trf/records.py` know gacrux, which does the work."""
