"""Every read of a league. All of it is derived from its events' boards, so corrections carry through."""
