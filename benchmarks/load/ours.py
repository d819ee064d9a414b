"""A real holotable server, with tables at which every player has a character."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.seats import ApiSeat
from tests.servers import ServerProcess


@contextmanager
def holotable() -> Iterator[ServerProcess]:
    """Its data is beside this checkout, since a temporary folder may not be on a real disk."""
    here = Path(__file__).parent
    with TemporaryDirectory(dir=here) as folder, ServerProcess(Path(folder)) as server:
        yield server


def seated(server: ServerProcess, dialect: type[ApiSeat], size: int) -> list[ApiSeat]:
    """The GM and players of a new table."""
    gm = server.open_table()
    players = [gm.join(f"Player {number}") for number in range(1, size)]
    for player in players:
        player.do("random_character")
    return [dialect(server.port, gm.table, each.token) for each in (gm, *players)]
