"""Log tracks, of one well or of several."""
