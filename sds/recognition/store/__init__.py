"""Where the speech models live, and how they get there. A model in the cache needs no network."""
