"""What Data Wrangler has been taught: synonyms, layouts and recipes."""
