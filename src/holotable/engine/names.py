"""Names as people type them: in any letter case, from any keyboard."""

import re
from functools import lru_cache
from unicodedata import normalize

# Controls and invisible marks, but for the joiners that emoji and some scripts are spelt with.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_JOINERS = "\u200c\u200d"


def tidied(text: str) -> str:
    """One line, with single spaces, composed accents and nothing invisible."""
    return " ".join(_UNSEEN.sub("", normalize("NFC", text)).split()).strip(_JOINERS)


@lru_cache(maxsize=16_384)
def folded(name: str) -> str:
    """What two spellings of a name share: "star-knight" is "Star Knight"."""
    return tidied(re.sub(r"(?<=\w)[-_](?=\w)", " ", name)).casefold().replace("’", "'")
