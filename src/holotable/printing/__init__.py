"""Sheets, cards, references and invitations as PDF. Importing this alone loads no PDF library."""

from typing import Literal, NamedTuple, get_args

Size = Literal["a4", "letter"]
SIZES: tuple[Size, ...] = get_args(Size)


class Printout(NamedTuple):
    """`missing` holds the characters that the font lacks, which are printed as their codes."""

    pdf: bytes
    missing: str
