"""Checks the page that a browser test has open."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page) -> list[str]:
    """What axe-core rates serious or critical, in the colour scheme that the page has now."""
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in Axe().run(page).response["violations"]
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def scrolls_sideways(page) -> bool:
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
