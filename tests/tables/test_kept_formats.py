"""What earlier releases saved must still open. These files are never made again."""

import shutil
from pathlib import Path

import pytest

from holotable.engine import views
from holotable.engine.pieces import GM
from holotable.tables.folder import Folder
from holotable.tables.keys import digest
from holotable.tables.shelf import Tables
from tests.tables.keep_formats import KEY, TOKEN

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("version", ["version_1"])
async def test_a_kept_database_and_its_exports_open_and_play_on(version, tmp_path):
    kept = shutil.copytree(Path(__file__).with_name(version), tmp_path / version)
    with Tables(Folder(kept)) as tables:
        listed = tables.listing()
        assert len(listed) == 5
        for summary in listed:
            table = tables.get(summary.id)
            imported = await tables.bring_in((kept / f"{summary.game}.json").read_bytes())
            assert views.view(table.state, GM.id) == views.view(imported.state, GM.id)
            assert table.log(GM.id) == imported.log(GM.id)
            assert table.seat_of(digest(TOKEN)).is_gm
            assert await table.run(GM.id, {"action": "undo"}, KEY) == summary.revision
            assert await table.run(GM.id, {"action": "undo"}) == summary.revision + 1
