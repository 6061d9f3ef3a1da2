import pytest
from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways, serious_faults

pytestmark = pytest.mark.browser


def test_wide_tables_scroll_under_their_names_and_points_on_a_phone(open_page, hall):
    names = [{"name": f"Volleyball club number {number}"} for number in range(10)]
    hall.started("round-robin", names, options={"sport": "volleyball"})
    phone = open_page(f"{hall.url}/events/cup/", viewport={"width": 360, "height": 740})
    for is_the_cross_table in (False, True):
        if is_the_cross_table:
            phone.get_by_role("link", name="Cross-table").click()
            phone.wait_for_url("**/cross-table/*")
        row = phone.locator(".sideways tbody tr").first
        row.scroll_into_view_if_needed()
        expect(row.locator("td").last).not_to_be_in_viewport()
        phone.locator(".sideways").evaluate("table => table.scrollTo(9999, 0)")
        for cell in (
            row.locator("td").first,
            row.locator(".name"),
            row.locator(".points"),
            row.locator("td").last,
        ):
            expect(cell).to_be_in_viewport(ratio=0.9)
        assert not scrolls_sideways(phone)
        assert serious_faults(phone) == []
