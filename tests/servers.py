"""A real server process on loopback, and clients for its host and its seats."""

import json
import os
import re
import subprocess
import sysconfig
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

HOLOTABLE = str(Path(sysconfig.get_path("scripts")) / "holotable")
PATIENCE = 60


class ServerProcess:
    """It keeps its port and its data from one start to the next."""

    host_key = "a-host-key-for-tests"

    def __init__(self, folder, command=(HOLOTABLE,)):
        self.data = folder / "data"
        self.command = command
        # Without cached bytecode, which a user would have, each start takes twice as long.
        self.env = {"HOLOTABLE_HOST_KEY": self.host_key, "PYTHONDONTWRITEBYTECODE": ""}
        self.port = 0
        self.process = None
        self._output = folder / "server.log"
        self._http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        self._http.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self._output.read_text(encoding="utf-8")

    def start(self, *options):
        where = ("--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data))
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", *where, "--no-browser", *options],
                env=os.environ | self.env,
                stdout=output,
                stderr=output,
            )
        while not (link := re.search(r"127\.0\.0\.1:(\d+)/host#", self.output)):
            assert self.process.poll() is None, self.output
            time.sleep(0.005)
        self.port = int(link[1])
        self.client().get("/api/health").raise_for_status()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def client(self, credential=None):
        return Client(self, credential)

    @property
    def host(self):
        return self.client(self.host_key)

    def open_table(self, game="lasers-feelings", name="The Raptor", **more):
        """The GM's seat at a new table."""
        return self.seat(self.host.post("/api/tables", {"game": game, "name": name, **more}))

    def seat(self, reply):
        assert reply.status_code == 200, reply.text
        return Seat(self, **reply.json())

    def request(self, method, path, **options):
        return self._http.request(method, self.url + path, **options)


class Client:
    def __init__(self, server, token, base=""):
        self.server = server
        self.token = token
        self.base = base

    def request(self, method, path, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers = bearer | (headers or {})
        return self.server.request(method, self.base + path, headers=headers, **options)

    def get(self, path="", **params):
        return self.request("GET", path, params=params)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body, **options)


class Seat(Client):
    """Its paths start from its table's."""

    def __init__(self, server, table, token, invite):
        super().__init__(server, token, f"/api/tables/{table}")
        self.table = table
        self.invite = invite

    def holding(self, token):
        return Seat(self.server, self.table, token, self.invite)

    def join(self, name):
        """A new player's seat at the same table."""
        reply = self.holding(None).post("/seats", {"invite": self.invite, "name": name})
        assert reply.status_code == 200, reply.text
        return self.holding(reply.json()["token"])

    def send(self, action, /, **values):
        return self.post("/commands", {"action": action, **values})

    def do(self, action, /, **values):
        reply = self.send(action, **values)
        assert reply.status_code == 200, reply.text
        return reply.json()["revision"]

    @property
    def id(self):
        return self.view()["seat"]["id"]

    def view(self):
        return self.get().raise_for_status().json()

    def log(self, **params):
        return self.get("/log", **params).raise_for_status().json()["entries"]

    @property
    def live_url(self):
        return f"ws://127.0.0.1:{self.server.port}{self.base}/live"

    def live(self, **hello):
        return Live(self.live_url, {"token": self.token, **hello})


class Live:
    """A live socket that has greeted the server; `first` is the answer."""

    def __init__(self, url, hello, **options):
        self._opening = connect(url, proxy=None, open_timeout=PATIENCE, **options)
        self._hello = hello

    def __enter__(self):
        self.socket = self._opening.__enter__()
        self.send(**self._hello)
        self.first = self.receive()
        return self

    def __exit__(self, *exception):
        self._opening.__exit__(*exception)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE))

    def until(self, field):
        """The next message that has the field."""
        while field not in (message := self.receive()):
            pass
        return message
