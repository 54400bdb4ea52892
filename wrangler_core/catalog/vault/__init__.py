"""The vault: copies filed by what they are about, with an index that makes the folder complete in itself."""
