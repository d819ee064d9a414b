"""The arithmetic of the game, as pure functions of frozen values and a dice source."""
