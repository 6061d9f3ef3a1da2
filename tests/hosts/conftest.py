from tests.support.haste import hasty_wizards, in_english  # noqa: F401
