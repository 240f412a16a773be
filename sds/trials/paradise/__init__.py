"""PARADISE (Walker et al. 1997): satisfaction, explained by task success and dialogue costs."""
