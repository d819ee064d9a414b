"""Installed away from the checkout, holotable has everything that a table needs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from holotable.engine.game import game_ids
from tests.servers import ServerProcess

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run([str(word) for word in command], cwd=cwd, check=True, capture_output=True)


def a_wheel(source):
    run("uv", "build", "--wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def a_git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=t", "-c", "user.email=t@t.test", "commit", "-m", "t", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [a_wheel, a_git_url])
def test_an_installed_copy_serves_every_game_with_its_fonts_and_scripts(package, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "CREDITS.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    run("uv", "venv", "--python", sys.executable, cwd=tmp_path)
    run("uv", "pip", "install", "--python", ".venv", package(source), cwd=tmp_path)
    shutil.rmtree(source)

    with ServerProcess(tmp_path, [tmp_path / ".venv/bin/holotable"]) as server:
        for game in game_ids():
            server.open_table(game).join("Ann").do("random_character")
        static = ROOT / "src/holotable/web/static"
        files = [path for path in static.rglob("*") if path.is_file()]
        fonts = {font for path in files for font in re.findall(r"/fonts/[\w.-]+", path.read_text())}
        assert fonts
        for path in ["/", *fonts, *(f"/static/{file.relative_to(static)}" for file in files)]:
            assert server.client().get(path).status_code == 200, path
