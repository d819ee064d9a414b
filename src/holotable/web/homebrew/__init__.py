"""Homebrew in the browser: packs, the forms that edit them, and characters as files."""
