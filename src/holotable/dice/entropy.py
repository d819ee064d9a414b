"""Faces from the operating system's randomness, fetched in bulk because each fetch is slow."""

import os

_BATCH = 256

_ready: dict[int, list[int]] = {}
"""Faces waiting to be used, for each size of die that fits in a byte."""

if hasattr(os, "register_at_fork"):  # A child process must not roll its parent's dice.
    os.register_at_fork(after_in_child=_ready.clear)


def fair_faces(count: int, sides: int) -> list[int]:
    """Roll `count` dice."""
    if sides > 255:
        # 2⁶⁴ is so far above any die that no face is favoured by more than 1 part in 10¹³.
        return [word % sides + 1 for word in memoryview(os.urandom(8 * count)).cast("Q")]
    ready = _ready.pop(sides, [])  # Taken out meanwhile, so no two threads share a face.
    while len(ready) < count:
        # Bytes past the last whole round of faces would favour the low ones.
        rounds, spare = divmod(256, sides)
        face_of_byte = bytes(range(1, sides + 1)) * rounds + bytes(spare)
        ready += os.urandom(count + _BATCH).translate(face_of_byte).replace(b"\0", b"")
    faces = ready[:count]
    del ready[:count]
    _ready[sides] = ready
    return faces
