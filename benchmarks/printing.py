"""A character's sheet as a PDF, in each game.

"At a table" is the layout, the fonts and the file, as a running server makes it. "By command" is
the whole of `holotable character show FILE --pdf OUT` in a new process, which also starts Python
and loads the game and the PDF library. Each is the median of three.
"""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, milliseconds
from holotable.engine.character_files import from_file
from holotable.engine.game import game_ids
from holotable.engine.table import Table
from holotable.printing import documents

HOLOTABLE = Path(sys.executable).with_name("holotable")
RUNS = 3


def run(*words: str | Path) -> bytes:
    return subprocess.run([HOLOTABLE, *words], check=True, capture_output=True).stdout


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        file, pdf = Path(folder, "character.json"), Path(folder, "sheet.pdf")
        for game in game_ids():
            file.write_bytes(run("character", "new", game, "--seed", "1", "--json"))
            show = partial(run, "character", "show", file, "--pdf", pdf)
            its_game, character = from_file(file.read_bytes())
            serve = partial(documents.sheets, Table(its_game).scene("gm"), [character], "a4")
            for how, work in ("at a table", serve), ("by command", show):
                taken = median(milliseconds(work) for _ in range(RUNS))
                yield Figure(f"Sheet as a PDF {how}, {game}", taken, "ms", at_most=1000)
