from tests.admin.desk import bare_admin, desk  # noqa: F401
from tests.support.haste import hasty_wizards  # noqa: F401
