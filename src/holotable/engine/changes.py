"""The difference between two states, and how to apply it. Applying never runs a rule."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from holotable.engine.log import Change
from holotable.engine.pieces import Piece

Kinds = Mapping[str, type[Piece]]


def plain(value: object) -> Any:
    """The value as it reads back from the store."""
    return msgspec.json.decode(msgspec.json.encode(value))


def revive(fields: Mapping[str, Any], kinds: Kinds) -> Piece:
    if (kind := kinds.get(str(fields.get("piece")))) is None:
        raise msgspec.ValidationError(f"This game has no piece `{fields.get('piece')!s:.40}`")
    return msgspec.convert(fields, kind)


def between(before: Mapping[str, Piece], after: Mapping[str, Piece]) -> Iterator[Change]:
    for piece_id in {**before, **after}:
        old, new = before.get(piece_id), after.get(piece_id)
        if old is new:
            continue
        if old is None or type(old) is not type(new):
            yield Change(piece_id, "", plain(old), plain(new))
            continue
        for field in old.__struct_fields__:
            if (was := getattr(old, field)) != (now := getattr(new, field)):
                yield Change(piece_id, field, plain(was), plain(now))


def applied(
    pieces: Mapping[str, Piece], changes: Iterable[Change], kinds: Kinds
) -> dict[str, Piece]:
    result = dict(pieces)
    edited: dict[str, dict[str, Any]] = {}
    for change in changes:
        if change.field:
            if change.piece not in edited:
                edited[change.piece] = plain(result[change.piece])
            edited[change.piece][change.field] = change.after
        elif change.after is None:
            del result[change.piece]
        else:
            result[change.piece] = revive(change.after, kinds)
    return result | {piece_id: revive(fields, kinds) for piece_id, fields in edited.items()}


def inverse(change: Change) -> Change:
    return Change(change.piece, change.field, change.after, change.before)


def still_holds(change: Change, pieces: Mapping[str, Piece], kinds: Kinds) -> bool:
    """Whether the state is as this change left it."""
    piece = pieces.get(change.piece)
    if change.field:
        return piece is not None and plain(piece).get(change.field) == change.after
    return piece == (None if change.after is None else revive(change.after, kinds))


def mentions(value: object, piece_id: str) -> bool:
    """Whether a piece's id stands anywhere inside the value."""
    return msgspec.json.encode(piece_id) in msgspec.json.encode(value)


def ids_within(value: object) -> tuple[str, ...]:
    """The ids that stand anywhere inside the value, of pieces that were made in play."""
    return tuple(re.findall(r'"(#\d+\.\d+)"', msgspec.json.encode(value).decode()))
