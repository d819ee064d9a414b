"""A table's story as Markdown, from the entries that one seat has seen."""

import re
from collections.abc import Iterable, Iterator

from holotable.engine.log import Line, SeenEntry

# What could begin markup, a link or HTML anywhere in a line, and what does so only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def journal(title: str, entries: Iterable[SeenEntry]) -> str:
    """Notes, answers and rolls, oldest first, without whatever was taken back."""
    told = (entry for entry in entries if not entry.undone and entry.action != "undo")
    blocks = (block for entry in told if entry.action != "open" for block in _blocks(entry))
    return "\n\n".join((f"# {_inline(title)}", *blocks)) + "\n"


def _blocks(entry: SeenEntry) -> Iterator[str]:
    for line in entry.lines:
        match line.style:
            case "heading":
                yield f"## {_inline(line.text)}"
            case "speech":
                yield _quotation(entry.by, line.text)
            case _:
                yield _event(line)


def _quotation(speaker: str, text: str) -> str:
    """Each line is a paragraph, since Markdown would run them together."""
    paragraphs = "\n>\n> ".join(filter(None, map(_inline, text.splitlines())))
    return f"> **{_inline(speaker)}:** {paragraphs}"


def _event(line: Line) -> str:
    text = _inline(line.text)
    faces = " ".join(str(die.face) for die in line.dice)
    verdict = _inline(line.verdict)
    parts = (f"*{text}*" if text and line.style == "step" else text, faces and f"`{faces}`")
    return " ".join(filter(None, (*parts, verdict and f"→ **{verdict}**")))


def _inline(text: str) -> str:
    """Text that shows as typed, on one line."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
