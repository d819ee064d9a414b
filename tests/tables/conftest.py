import pytest

from holotable.tables.folder import Folder
from holotable.tables.shelf import Tables


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "data")


@pytest.fixture
def tables(folder):
    with Tables(folder) as shelf:
        yield shelf


@pytest.fixture
async def table(tables):
    return await tables.create("lasers-feelings", "The Raptor")
