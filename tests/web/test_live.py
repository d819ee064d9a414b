"""The live socket, on a real server."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from holotable.tables.live import MOST_WATCHERS
from tests.servers import Live


@pytest.fixture
def gm(shared_server):
    return shared_server.open_table()


def closing_code(live):
    with pytest.raises(ConnectionClosed) as closed:
        live.until("nothing has this field")
    return closed.value.rcvd.code


def test_a_socket_gets_the_view_at_once_and_then_each_change(gm):
    ann = gm.join("Ann")
    with ann.live() as live:
        assert live.first["revision"] == live.first["view"]["revision"] == 2
        gm.do("say", text="Welcome")
        news = live.receive()
        assert (news["revision"], news["entries"][0]["text"]) == (3, "Welcome")
        assert "view" not in news
        ann.do("random_character")
        assert len(live.receive()["view"]["characters"]) == 1


def test_a_socket_hears_nothing_of_a_secret(gm):
    with gm.join("Ann").live() as live:
        gm.do("note", text="The envoy lies")
        gm.do("roll", expression="1d6", secret=True)
        public = gm.do("say", text="All is well")
        assert [entry["revision"] for entry in live.receive()["entries"]] == [public]


def test_a_socket_takes_commands_and_survives_bad_ones(gm):
    with gm.live() as live:
        live.socket.send("{broken")
        assert "JSON" in live.until("key")["error"]
        live.send(key="a", action="roll", expression="1d6", dice=[7])
        assert live.until("key").keys() >= {"key", "error"}
        for _ in range(2):
            live.send(key="b", action="say", text="hello")
            assert live.until("key") == {"key": "b", "revision": 2}


def test_a_phone_that_wakes_gets_each_missed_entry_once(gm):
    ann = gm.join("Ann")
    missed = [gm.do("roll", expression="1d6") for _ in range(3)]
    with ann.live(after=2) as live:
        assert [entry["revision"] for entry in live.first["entries"]] == missed


def test_a_seat_is_online_while_any_of_its_tabs_is_open(gm):
    ann = gm.join("Ann")
    with ann.live():
        with ann.live():
            pass
        assert gm.view()["online"] == [ann.id]


def test_a_wrong_token_is_told_so_and_turned_away(gm):
    with gm.holding("wrong").live() as live:
        assert live.first.keys() == {"error"}
        assert closing_code(live) == 4401


@pytest.mark.parametrize("how", ["removed", "reissued", "deleted"])
def test_lost_access_closes_open_sockets_at_once(gm, shared_server, how):
    ann = gm.join("Ann")
    with ann.live() as live:
        match how:
            case "removed":
                gm.do("remove_seat", seat=ann.id)
            case "reissued":
                gm.post("/tokens", {"seat": ann.id})
            case "deleted":
                shared_server.host.request("DELETE", gm.base)
        assert live.receive().keys() == {"error"}
        assert closing_code(live) == 4000 + ann.get().status_code
        assert ann.get().status_code == (404 if how == "deleted" else 401)


def test_commands_in_the_same_instant_each_count_once(gm):
    seats = [gm.join(f"Player {number}") for number in range(4)]

    def send(job):
        seat, key = job
        return seat.do("say", key=key, text=key)

    # Each is sent twice at once, as by a tap that is retried while still on its way.
    jobs = [(seat, str(key)) for key in range(10) for seat in seats for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        revisions = list(pool.map(send, jobs))
    assert revisions[::2] == revisions[1::2]
    assert sorted(revisions[::2]) == list(range(6, 46))


def test_a_seat_has_only_so_many_sockets(gm):
    with ExitStack() as stack:
        tabs = [stack.enter_context(gm.live()) for _ in range(MOST_WATCHERS + 1)]
        assert all("view" in tab.first for tab in tabs[:-1])
        assert closing_code(tabs[-1]) == 4429


def test_clients_that_stop_reading_hold_nobody_up_and_take_no_memory(server):
    gm = server.open_table()
    ann, memory = gm.join("Ann"), psutil.Process(server.process.pid).memory_info

    def stalled():
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        return Live(ann.live_url, {"token": ann.token}, sock=narrow, max_queue=1, close_timeout=0)

    with ExitStack() as stack, gm.live() as live:
        for _ in range(10):
            stack.enter_context(stalled())
        before = memory().rss
        # Each message is 120 kB, so a queue for each client would come to 180 MB.
        for key in range(150):
            live.send(key=key, action="say", text="🚀" * 10_000)
            assert "revision" in live.until("key")
        assert memory().rss - before < 50e6
