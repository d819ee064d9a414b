"""Packs: TOML files that add to, change or remove a game's content, in the content's own format."""

from holotable.engine.packs.files import FORMAT, LARGEST_PACK, read_pack
from holotable.engine.packs.shelf import FaultyPack, R, Shelf

__all__ = ["FORMAT", "LARGEST_PACK", "FaultyPack", "R", "Shelf", "read_pack"]
