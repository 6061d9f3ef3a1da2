"""Mail: what may be sent and to whom, the outbox, and its sending."""
