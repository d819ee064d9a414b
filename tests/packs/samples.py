"""The packs that several tests use."""

from pathlib import Path

from holotable.engine.game import find_game, game_ids

GAMES = [find_game(game_id) for game_id in game_ids()]

KEPT = Path(__file__).parent / "version_1"
"""Files as the first release wrote them. Never edit one: every later release must open it."""

ARMOURY = (KEPT / "armoury.toml").read_text("utf-8")
HACKS = sorted((Path(__file__).parents[2] / "examples" / "hacks").glob("*.toml"))
