from tournaments.admin.base import AdminPage
from tournaments.admin.sign_ups import people, rules

_PAGES = {
    "": (people.SignUpList, "sign_ups"),
    "settings/": (rules.SetRules, "sign_up_rules"),
    "switch/": (rules.Switch, "sign_up_switch"),
    "poster/": (people.Poster, "sign_up_poster"),
    "download/": (people.ListFile, "sign_up_download"),
    "walk-in/": (people.WalkIn, "walk_in"),
    "approve/": (people.Approve, "sign_up_approve"),
    "remove/": (people.Remove, "sign_up_remove"),
    "erase/": (people.Erase, "sign_up_erase"),
    "<int:sign_up_id>/": (people.Link, "sign_up_link"),
    "<int:sign_up_id>/paid/": (people.MarkPaid, "sign_up_paid"),
    "<int:sign_up_id>/admit/": (people.Admit, "sign_up_admit"),
}


def sign_up_pages(owner: type[AdminPage], word: str) -> list[tuple[str, type[AdminPage], str]]:
    """Return the pages of an `event` or a `league`, each with the checks and the frame of its `owner`."""
    return [
        (
            f"<int:{word}_id>/sign-ups/{route}",
            type(page.__name__, (owner, page), {"__module__": page.__module__}),
            f"{word}_{name}",
        )
        for route, (page, name) in _PAGES.items()
    ]
