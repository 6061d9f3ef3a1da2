from tests.support.haste import in_english  # noqa: F401
