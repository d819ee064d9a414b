"""The commands that look after a data folder, run as a user would run them."""

import asyncio
import io
import json
import sqlite3
from contextlib import closing
from subprocess import CompletedProcess

import pytest

from holotable.cli import main
from holotable.tables.backups import back_up
from holotable.tables.errors import StorageError
from holotable.tables.folder import Folder
from holotable.tables.keys import digest
from holotable.tables.shelf import Tables


@pytest.fixture
def holotable(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, data="data", typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main([*arguments, "--data", data])
        return CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run


def test_a_running_servers_tables_can_be_backed_up_exported_and_imported(
    server, holotable, tmp_path
):
    gm = server.open_table()
    gm.do("say", text="We dock")
    assert holotable("backup", "copy").returncode == 0
    with Tables(Folder(tmp_path / "copy")) as copy:
        assert copy.get(gm.table).seat_of(digest(gm.token)).is_gm
        assert copy.get(gm.table).state.revision == 2

    assert "the-raptor.json" in holotable("export", "the RAPTOR").stdout
    assert (tmp_path / "the-raptor.json").read_bytes() == gm.get("/export").content
    assert "Name another file" in holotable("export", gm.table).stderr
    holotable("export", gm.table, "tale.md", "--story")
    assert "We dock" in (tmp_path / "tale.md").read_text(encoding="utf-8")

    assert "2 log entries" in holotable("import", "the-raptor.json").stdout
    assert len(server.host.get("/api/tables").json()["tables"]) == 2
    assert "Give an id" in holotable("export", "The Raptor").stderr
    assert "already running" in holotable("tables", "delete", gm.table, "--yes").stderr


def test_deleting_asks_first_and_can_be_taken_back(tables, holotable):
    table = asyncio.run(tables.create("lasers-feelings", "The Raptor"))
    holotable("tables", "delete", "The Raptor", typed="n\n")
    assert tables.listing()
    holotable("tables", "delete", "The Raptor", typed="y\n")
    listed = json.loads(holotable("tables", "list", "--deleted", "--json").stdout)
    assert [each["id"] for each in listed["tables"]] == [table.id]
    holotable("tables", "restore", table.id)
    assert "The Raptor" in holotable("tables", "list").stdout
    assert "no deleted table" in holotable("tables", "purge", table.id, "--yes").stderr
    holotable("tables", "delete", table.id, "--yes")
    holotable("tables", "purge", table.id, typed="y\n")
    assert tables.listing(deleted=True) == tables.listing() == []


def test_a_folder_with_no_tables_is_not_mistaken_for_an_empty_one(holotable, tmp_path):
    run = holotable("backup", "copy", data="misspelt")
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "--data" in run.stderr


def test_a_backup_never_replaces_another(tables, folder):
    with pytest.raises(StorageError, match="already holds tables"):
        back_up(tables, folder)


def test_a_damaged_database_leaves_no_backup(folder, tmp_path):
    with Tables(folder), closing(sqlite3.connect(folder.database)) as outside:
        (size,) = outside.execute("PRAGMA page_size").fetchone()
    with folder.database.open("r+b") as file:
        file.seek(3 * size)
        file.write(b"\xff" * size)
    with Tables(folder) as tables, pytest.raises(StorageError, match="damaged"):
        back_up(tables, Folder(tmp_path / "copy"))
    assert list((tmp_path / "copy").iterdir()) == []
