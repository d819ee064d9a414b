"""boardgame.io, installed from npm into a temporary folder, and a seat that speaks to it."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.seats import Seat

PACKAGE = "boardgame.io@0.50.2"


@contextmanager
def boardgame_io() -> Iterator[tuple[int, int]]:
    """Its process id and port."""
    with TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("peer.js"), folder)
        quietly = ("--silent", "--no-audit", "--no-fund", "--ignore-scripts")
        subprocess.run(["npm", "install", "--prefix", folder, *quietly, PACKAGE], check=True)
        env = os.environ | {"NODE_ENV": "production"}
        node = subprocess.Popen(["node", "peer.js"], cwd=folder, env=env, stdout=subprocess.PIPE)
        with node:
            try:
                yield node.pid, int(node.stdout.readline())
            finally:
                node.kill()


class PeerSeat(Seat):
    """Socket.IO's own framing: 0 opens, 2 and 3 are a heartbeat, 40 joins and 42 is an event."""

    def __init__(self, port: int, match: int, player: int, players: int) -> None:
        super().__init__(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        who = (str(match), str(player))
        move = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": who[1]}}
        self._sync = "42/dice," + json.dumps(["sync", *who, None, players])
        self._roll = "42/dice," + json.dumps(["update", move, 0, *who])
        self._mine = f'"by":"{player}"'.encode()

    def hear(self, message: bytes) -> None:
        if message.startswith(b'42/dice,["update"'):
            if self._mine in message:
                self.moved()
        elif message.startswith(b'42/dice,["sync"'):
            self.ready.set()
        elif message.startswith(b"40"):
            self.send(self._sync)
        elif message.startswith(b"0"):
            self.send("40/dice,")
        elif message == b"2":
            self.send("3")

    def roll(self, comment: str = "") -> None:
        self.send(self._roll)
