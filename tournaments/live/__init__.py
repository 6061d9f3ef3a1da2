"""The thin ASGI layer in front of Django, which serves what readers share and holds every stream."""
