"""Between the fights: making Rangers, outfitting them, rewarding them and passing time."""
