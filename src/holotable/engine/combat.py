"""What a game tells the lab about its fights."""


class Combat:
    """One kind of fight, in the terms that forecasts and suggestions need."""
