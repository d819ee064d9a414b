"""A character's sheet as a PDF, in each game.

Each is the whole of `holotable character show FILE --pdf OUT` in a new process, so it includes
starting Python, loading the game and the PDF library, and reading the fonts.
"""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, milliseconds
from holotable.engine.game import game_ids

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
            median = sorted(milliseconds(show) for _ in range(RUNS))[RUNS // 2]
            size = f"{pdf.stat().st_size / 1000:.0f} kB"
            yield Figure(f"Sheet as a PDF, {game}", median, "ms", at_most=1000, note=size)
