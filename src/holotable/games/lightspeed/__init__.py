"""Instant Lightspeed: Astro Police Rangers on the galactic Frontier."""
