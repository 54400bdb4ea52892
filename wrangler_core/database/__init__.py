"""The model, its generated mirrors, connections and migrations."""
