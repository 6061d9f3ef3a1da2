from tests.support.haste import in_english, novice_wizards  # noqa: F401
