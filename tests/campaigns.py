"""A table played in the engine's memory, as a file to import."""

import msgspec


def export_of(played):
    """It owes nothing to the exporter, so it can stand witness against it."""
    pieces = [*played.state.pieces.values()]
    heading = {"format": 1, "holds": "campaign", "game": played.state.game.id}
    return msgspec.json.encode({**heading, "pieces": pieces, "log": played.entries})
