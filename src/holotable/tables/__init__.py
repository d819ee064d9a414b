"""Live tables, the store that keeps them, and their export and import."""
