"""Splitting dice text into tokens, and telling a comment from a slip of the finger."""

import re
from string import ascii_uppercase

from holotable.errors import HolotableError

END = ""

# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)}  # Full-width forms.
    | {letter: letter.lower() for letter in ascii_uppercase}
    | dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("×✕✖⋅·∗", "*")
    | dict.fromkeys("÷∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", " ")
)

_WORD = r"(?:d[fhl]?|k[hl]?|ro?|cs)"
_TOKEN = re.compile(
    rf"""
      [0-9]++ (?! (?:st|nd|rd|th)\b )
    | d (?=[0-9])
    | [-+*/)≤≥%] | [<>!]=? | =[<>=]? (?!>)
    | \( (?! \s* (?!df) [^\W\d]{{2}} )         # not a bracket round words
    | x (?= \s* (?: [0-9(] | d\s*[0-9%(] | df\b ))
    | {_WORD} (?! [^\W\d] | ['’&] )            # not the start of a longer word
    | (?<!\s) {_WORD} (?= {_WORD} | x ) | df (?= {_WORD} [0-9<>=] )
    | \S.*                                     # anything else starts the comment
    """,
    re.VERBOSE | re.DOTALL,
)
_SET_APART = re.compile(r"(?<=\s)|[,.:;?]+(?:\s|$)|[\[(]")
_DECIMAL = re.compile(r"(?<=\d)[.,]\d+(?![\dd])|\.\d")
_LIKE_NOTATION = re.compile(
    r"""
      ^ [-+*/^%=<>&|\\)] | ^ \W* \d++ (?! (?:st|nd|rd|th)\b )
    | \b \d* d (?: \d | % ) | \b \d* df \b
    | [-+*/<>=≤≥] [\s(]* \d | \b x \s* \d
    """,
    re.VERBOSE,
)


class NotationError(HolotableError):
    """Dice text that cannot be read. `position` is the index of the place at fault."""

    def __init__(self, text: str, position: int, advice: str) -> None:
        rest = " ".join(text[position:].split())
        if rest:
            shown = rest if len(rest) <= 20 else f"{rest[:20]}…"
            super().__init__(f"Cannot read “{shown}” at character {position + 1}. {advice}")
        else:
            super().__init__(f"“{text.strip()[-20:]}” stops too soon. {advice}")
        self.position = position


def plain(text: str) -> str:
    """The text in lower case, with look-alike signs and digits made ordinary."""
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def scan(text: str) -> list[str]:
    """The tokens as a stack: the first on top, END at the bottom."""
    tokens = _TOKEN.findall(plain(text))
    tokens.append(END)
    tokens.reverse()
    return tokens


def position(text: str, left: int) -> int:
    """Where the token starts that is on top when `left` tokens are left."""
    starts = [token.start() for token in _TOKEN.finditer(plain(text))]
    return [*starts, len(text)][-left]


def comment(text: str, start: int) -> str:
    """The text from `start` on as a comment, unless it may be meant as part of the roll."""
    lowered = plain(text)
    words, _, _ = lowered[start:].partition("#")
    if not words:
        return text[start + 1 :].strip()
    if _DECIMAL.match(lowered, start):
        advice = "Use whole numbers, with no separators. For one and a half times, write *3/2."
        raise NotationError(text, start, advice)
    if slip := _LIKE_NOTATION.search(words):
        advice = "Join it to the roll with + - * or /, or put # before a comment."
        raise NotationError(text, start + slip.start(), advice)
    if not _SET_APART.match(lowered, start):
        advice = "The modifiers are kh, kl, dh, dl, !, r, ro and cs; a comment follows a space."
        raise NotationError(text, start, advice)
    return text[start:].lstrip(",.:;").strip()
