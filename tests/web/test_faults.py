"""What a real server process does when things go wrong around it."""

import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from threading import Semaphore

import httpx
import pytest

from holotable.tables.folder import Folder
from holotable.tables.shelf import Tables
from tests.servers import HOLOTABLE, PATIENCE, ServerProcess


@pytest.fixture
def rigged(tmp_path):
    with ServerProcess(tmp_path, (sys.executable, "-m", "tests.web.rigged")) as process:
        yield process


@pytest.fixture
def database(tmp_path):
    folder = Folder(tmp_path / "data")
    with Tables(folder):
        return folder.database


def refusal_to_serve(data, port=0):
    options = ("--host", "127.0.0.1", "--port", str(port), "--data", data, "--no-browser")
    run = subprocess.run(
        [HOLOTABLE, "serve", *options], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (run.returncode, run.stdout) == (2, "")
    assert "Traceback" not in run.stderr
    return run.stderr


def test_killing_the_server_under_writes_loses_and_repeats_nothing(server):
    seats = [server.open_table() for _ in range(4)]
    acknowledged = {seat: [] for seat in seats}

    def talk(seat, progress):
        # It starts again from its last acknowledged key, as a client that had missed the reply.
        heard = acknowledged[seat]
        with suppress(httpx.TransportError):
            for key in count(max(0, len(heard) - 1)):
                revision = seat.do("say", key=str(key), text=str(key))
                assert revision == key + 2
                heard[key:] = [revision]
                progress.release()

    for _ in range(3):
        progress = Semaphore(0)
        with ThreadPoolExecutor() as pool:
            talkers = [pool.submit(talk, seat, progress) for seat in seats]
            busy = all(progress.acquire(timeout=PATIENCE) for _ in range(60))
            server.kill()
        for talker in talkers:
            talker.result()
        assert busy
        server.start()
        for seat, heard in acknowledged.items():
            saved = [entry["text"] for entry in seat.log(after=1, limit=500)]
            assert saved == [str(key) for key in range(len(saved))]
            assert len(saved) - len(heard) in (0, 1)


def test_ctrl_c_stops_cleanly_with_sockets_open(server):
    gm = server.open_table()
    with gm.live():
        gm.do("say", text="Good night")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert server.output.endswith("Every table is saved.\n")
    assert "Traceback" not in server.output
    server.start()
    assert gm.log()[-1]["text"] == "Good night"


def test_a_full_disk_refuses_commands_until_there_is_room(rigged):
    gm = rigged.open_table()
    with gm.live() as live:
        saved = 1
        while (reply := gm.send("say", key=str(saved), text="x" * 5000)).is_success:
            saved = live.receive()["revision"]
        assert reply.status_code == 503
        assert "Free some space" in reply.json()["error"]
        assert gm.view()["revision"] == gm.log()[-1]["revision"] == saved
        rigged.process.send_signal(signal.SIGUSR1)
        gm.view()
        assert gm.do("say", key=str(saved), text="Room again") == saved + 1
        assert [entry["text"] for entry in live.receive()["entries"]] == ["Room again"]
    before = gm.log()
    rigged.restart()
    assert gm.log() == before


def test_a_rule_that_crashes_refuses_its_command_and_harms_nothing(rigged):
    gm = rigged.open_table()
    before = gm.view()
    reply = gm.send("say", text="crash")
    assert reply.status_code == 400
    assert "bug" in reply.text
    assert "secret" not in reply.text
    assert "ZeroDivisionError" in rigged.output
    assert gm.view() == before
    assert gm.do("say", text="Carry on") == 2


def test_a_sheet_or_offer_that_crashes_is_left_out_and_the_rest_is_shown(rigged):
    glitch = rigged.open_table().join("Glitch")
    for name in ("Glitch", "Nova"):
        glitch.do("build", name=name, number=3, style="Savvy", role="Pilot", goal="Rest")
    with glitch.live() as live:
        views = [glitch.view(), live.first["view"]]
    for view in views:
        assert {card["sheet"]["title"] for card in view["cards"]} & {"Glitch", "Nova"} == {"Nova"}
        assert {each["action"] for each in view["actions"]} & {"roll", "say"} == {"say"}
    assert "the drawing's own secret" in rigged.output


def test_a_damaged_table_says_so_and_the_others_play_on(server):
    damaged, whole = server.open_table(), server.open_table()
    with closing(sqlite3.connect(server.data / "holotable.db")) as outside, outside:
        outside.execute("UPDATE entries SET body = x'00ff' WHERE table_id = ?", [damaged.table])
        outside.execute("UPDATE snapshots SET pieces = x'00ff'")
    server.restart()
    assert damaged.get().status_code == 503
    assert "backup" in damaged.get().json()["error"]
    assert whole.do("say", text="Still here") == 2


def test_a_file_that_is_no_database_is_refused_and_left_alone(database):
    database.write_bytes(rubbish := b"not a database" * 1000)
    assert "holotable.db is damaged" in refusal_to_serve(database.parent)
    assert database.read_bytes() == rubbish


def test_a_read_only_database_is_refused_at_the_start(database):
    # Permissions would not stop root. SQLite also obeys the header's "write version".
    with database.open("r+b") as file:
        file.seek(18)
        file.write(b"\x09")
    assert "is read-only" in refusal_to_serve(database.parent)


def test_a_folder_from_a_newer_version_is_refused_and_left_alone(database):
    with closing(sqlite3.connect(database)) as outside:
        outside.execute("PRAGMA user_version = 2")
    before = database.read_bytes()
    assert "Upgrade holotable" in refusal_to_serve(database.parent)
    assert database.read_bytes() == before


def test_a_second_server_on_the_same_folder_is_refused(shared_server):
    assert "already running" in refusal_to_serve(shared_server.data)


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is busy" in refusal_to_serve(tmp_path, port)


def test_the_folder_is_private_and_holds_no_seat_token(shared_server):
    gm = shared_server.open_table()
    ann = gm.join("Ann")
    for path in (shared_server.data, *shared_server.data.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    kept = b"".join(path.read_bytes() for path in shared_server.data.iterdir())
    assert gm.table.encode() in kept
    for token in (gm.token, ann.token):
        assert token.encode() not in kept
        assert token not in shared_server.output
