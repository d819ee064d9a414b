"""Timings, each beside its target: `uv run python -m benchmarks [topic …]`."""
