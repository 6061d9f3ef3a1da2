"""Tournament rules as plain values and functions: no Django, no I/O beyond reading the presets."""
