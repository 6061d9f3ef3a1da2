"""The thin ASGI layer in front of Django, which serves public boards and holds every stream."""
