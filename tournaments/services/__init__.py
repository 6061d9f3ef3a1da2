"""Every write. The admin, the API, the commands and the workers all come through here."""
