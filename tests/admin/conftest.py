from tests.support.haste import hasty_wizards  # noqa: F401
