"""Makes a table of venues from OpenStreetMap's data."""
