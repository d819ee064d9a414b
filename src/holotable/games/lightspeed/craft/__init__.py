"""Spacecraft, striders and grav vehicles: the hangar, chases and dogfights."""
