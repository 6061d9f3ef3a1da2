from tests.support.haste import hasty_circuits, hasty_wizards, in_english, novice_wizards  # noqa: F401
