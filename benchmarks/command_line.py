"""Whole processes of the installed `holotable` command, from start to exit.

Each figure is the median wall time of 15 runs, after one that writes the bytecode cache. Python
doing nothing is timed the same way, since no command can be quicker.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, milliseconds

RUNS = 15


def measure() -> Iterator[Figure]:
    holotable = str(Path(sys.executable).with_name("holotable"))
    yield Figure("python -c pass", _process(sys.executable, "-c", "pass"), "ms")
    yield Figure("holotable roll 3d6", _process(holotable, "roll", "3d6"), "ms", at_most=100)
    for line in ("odds 4d6kh3", "odds lifepath stat=3 difficulty=13", "character new lightspeed"):
        yield Figure(f"holotable {line}", _process(holotable, *line.split()), "ms")


def _process(*command: str) -> float:
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def run() -> None:
        subprocess.run(command, check=True, capture_output=True, env=environment)

    run()
    return median(milliseconds(run) for _ in range(RUNS))
