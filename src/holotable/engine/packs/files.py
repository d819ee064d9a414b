"""From a file's bytes to plain data, and back."""

import re
import tomllib
from unicodedata import normalize

from holotable.engine.pieces import Pack, Refused

FORMAT = 1
LARGEST_PACK = 1_000_000
DEEPEST = 50
UNTITLED = "Untitled pack"

# tomllib takes quadratic time over a key such as a.a.a.a, so a long one is turned away first.
_ENDLESS_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:"[^"\n]*+"|'[^'\n]*+'|[\w-]++)[ \t]*+){{{DEEPEST}}}"""
)
_TOO_DEEP = f"This pack is nested more than {DEEPEST} levels deep, which no game's content is."


def pack_text(raw: bytes) -> str:
    if len(raw) > LARGEST_PACK:
        raise Refused(f"A pack can be up to {LARGEST_PACK:,} bytes. Is this the right file?")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Refused(f"Line {line} of this pack is not UTF-8. Save the file as UTF-8.") from None


def read_pack(raw: bytes) -> Pack:
    """A pack as it was written. A game's `Shelf` then checks it."""
    text = pack_text(raw)
    if text.lstrip().startswith("{"):
        raise Refused("This is JSON, such as a character or an export. A pack is a TOML file.")
    if _ENDLESS_KEY.search(text):
        raise Refused(_TOO_DEEP)
    try:
        pack = tomllib.loads(text)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError as error:
        if "(at end of document)" in str(error):
            fix = "It seems to be cut off, or to lack a closing quote or bracket."
        else:
            fix = "Text needs straight double quotes, and each key can be given only once."
        raise Refused(f"This pack is not valid TOML: {error!s:.200}. {fix}") from None
    if not pack:
        raise Refused("This pack is empty. Start one with “holotable pack new”.")
    return pack


def game_of(pack: Pack) -> str:
    """The id of the game that a pack says it is for."""
    if not (game := header(pack, "game")):
        raise Refused('This pack does not name its game. Start it with a line such as game = "…".')
    return str(game).strip()


def title_of(pack: Pack) -> str:
    return normalize("NFC", str(header(pack, "title") or UNTITLED)).strip()


def header(pack: Pack, key: str) -> object:
    """One of a pack's first lines, before the pack has been tidied."""
    return next((value for name, value in pack.items() if name.casefold() == key), None)


def write_pack(pack: Pack) -> str:
    """TOML with a block for each entry, as a person would lay it out."""
    import tomli_w  # Only writing needs it, and every command reads content.

    lists = {key: value for key, value in pack.items() if is_entries(value)}
    blocks = [tomli_w.dumps({key: value for key, value in pack.items() if key not in lists})]
    for kind, entries in lists.items():
        tables = (tomli_w.dumps({kind: entry}) for entry in entries)
        blocks += (table.replace(f"[{kind}]", f"[[{kind}]]", 1) for table in tables)
    return "\n".join(filter(None, blocks))


def is_entries(value: object) -> bool:
    """Whether it is a list of named entries, with at least one in it."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(entry, dict) and "name" in entry for entry in value)
