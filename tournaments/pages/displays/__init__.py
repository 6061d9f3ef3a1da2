"""Pages that nobody touches: the big screen, the embed and the overlays."""
