"""Questions that a rulebook cannot answer: forecasts, suggestions, variants and solo play."""
