"""The one way into the dv_* tables: stage, gates, promote, withdraw."""
