"""The built-in games: one package each, with rules in Python and content in TOML."""
