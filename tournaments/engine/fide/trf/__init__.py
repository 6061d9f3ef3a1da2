"""FIDE's tournament report file, TRF, in its forms of 2016 and 2026."""
