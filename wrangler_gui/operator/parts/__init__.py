"""Small widgets and wording that the operator's pages share."""
