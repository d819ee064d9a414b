"""The example game is installed beside holotable, which knows nothing of it, and played."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from holotable.engine.game import game_ids

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "comet-couriers"
HOLOTABLE = Path(sys.executable).with_name("holotable")

pytestmark = pytest.mark.xdist_group("example")

A_LEG = """
from holotable.engine.game import find_game
from holotable.engine.table import Table

table = Table(find_game("comet-couriers"))
ann = table.join("Ann")
table.do(ann, "build", name="Wren", ship="Dart")
print(table.form(ann, "fly", burn=1).preview.odds[0].chances[-1].share)
table.do(ann, "fly", burn=1, dice=[2, 4])
print(table.log("tv")[-1].lines[0].verdict, table.view("tv").characters[0].fuel)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command for which the example is installed, and gives what it printed."""
    target = tmp_path_factory.mktemp("site")

    def run(*command):
        env = os.environ | {"PYTHONPATH": str(target)}
        done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(
        "uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", target, EXAMPLE
    )
    return run


def test_it_is_played_at_a_table(run):
    assert "comet-couriers" not in game_ids()
    assert run(sys.executable, "-c", A_LEG).split() == ["13/18", "Through", "1"]


def test_it_has_a_command_line(run):
    odds = json.loads(run(HOLOTABLE, "odds", "comet-couriers", "bonus=2", "--json"))
    assert odds["odds"] == {"failure": "5/12", "success": "7/12"}
    made = json.loads(run(HOLOTABLE, "character", "new", "comet-couriers", "ship=mule", "--json"))
    assert made["stats"] == {"fuel": 6}


def test_it_passes_what_every_game_must(run):
    chosen = "comet-couriers and not playthrough"
    suite = ("tests/conformance", "-q", "-p", "no:cacheprovider", "-k", chosen)
    assert " passed" in run(sys.executable, "-m", "pytest", *suite)


def test_the_guide_quotes_it_truly():
    guide = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    files = (EXAMPLE / "pyproject.toml", EXAMPLE / "comet_couriers" / "__init__.py")
    source = "".join(file.read_text("utf-8") for file in files)
    quotes = re.findall(r"^```(?:python|toml)\n(.*?)^```", guide, re.M | re.S)
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []
