"""Whole dogfights played out with nobody at the table, for forecasts.

Range, arcs and position belong to pairs of craft, so a dogfight does not reduce to single blows.
It runs on the same rule functions as a real one, but each is asked a question only once: equal
states are one object, which remembers what follows from it.
"""
