import pytest

from tests.proxy import HttpsProxy
from tests.servers import ServerProcess


@pytest.fixture
def server(tmp_path):
    """A server of the test's own, which it may kill and start again."""
    with ServerProcess(tmp_path) as process:
        yield process


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for all the tests that only need a table on it."""
    with ServerProcess(tmp_path_factory.mktemp("shared")) as process:
        yield process


@pytest.fixture
def https_proxy(server):
    """In front of the test's own server."""
    with HttpsProxy(server.port) as proxy:
        yield proxy
