"""What a real server turns away."""

import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from holotable.engine.referee import MOST_SEATS
from holotable.tables.imports import LARGEST_EXPORT
from holotable.web.bodies import LARGEST_BODY, STRANGERS_BODY
from tests.servers import Live
from tests.web.walking import calls

HOSTS_CALLS = [
    ("GET", "/api/tables"),
    ("POST", "/api/tables"),
    ("POST", "/api/tables/import"),
    ("DELETE", "{table}"),
    ("POST", "{table}/restore"),
    ("POST", "{table}/gm"),
    ("PUT", "/api/address"),
]
SEATS_CALLS = [
    *(("GET", path) for path in ("", "/log", "/export", "/story")),
    *(("POST", path) for path in ("/commands", "/form", "/tokens", "/invite")),
]

_visitors = count(1)


@pytest.fixture
def gm(shared_server):
    return shared_server.open_table()


@pytest.fixture
def visitor():
    """Headers that a local proxy would add, so that one test's guesses do not slow the next."""
    return {"X-Forwarded-For": f"198.51.100.{next(_visitors)}"}


@pytest.mark.parametrize(("method", "path"), HOSTS_CALLS)
def test_the_hosts_calls_need_the_host_key(gm, shared_server, visitor, method, path):
    for credential in (None, "wrong", gm.token):
        client = shared_server.client(credential)
        reply = client.request(method, path.format(table=gm.base), visitor)
        assert reply.status_code == 401
        assert "host link" in reply.json()["error"]


@pytest.mark.parametrize(("method", "path"), SEATS_CALLS)
def test_a_seats_calls_need_a_token_of_that_table(gm, shared_server, method, path):
    for credential in (None, "wrong", shared_server.open_table().token, shared_server.host_key):
        assert gm.holding(credential).request(method, path).status_code == 401


def test_no_route_shows_or_changes_a_table_for_a_stranger(gm, shared_server):
    before = gm.view()
    for method, path in calls(table=gm.table, game="lasers-feelings"):
        reply = shared_server.request(method, path, json={"action": "say", "text": "Hello"})
        assert reply.status_code < 500, path
        assert reply.is_error or method == "GET", path
        assert "The Raptor" not in reply.text, path
    assert gm.view() == before


@pytest.mark.parametrize("origin", ["https://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_act_even_with_the_seats_cookie(gm, origin):
    headers = {"Origin": origin, "Cookie": f"seat={gm.token}"}
    reply = gm.holding(None).post("/commands", {"action": "say", "text": "hi"}, headers=headers)
    assert reply.status_code == 403
    with (
        pytest.raises(InvalidStatus, match="403"),
        Live(gm.live_url, {}, additional_headers=headers),
    ):
        pass
    assert gm.view()["revision"] == 1


def test_our_own_page_can_act_with_the_seats_cookie(gm, shared_server):
    headers = {"Origin": shared_server.url, "Cookie": f"seat={gm.token}"}
    with Live(gm.live_url, {}, additional_headers=headers) as live:
        assert live.first["revision"] == 1


@pytest.mark.parametrize("path", ["/", "/api/health", "/no/such/page", "/api/tables"])
def test_no_reply_can_be_read_framed_or_scripted_from_elsewhere(shared_server, path):
    headers = shared_server.request("GET", path, headers={"Origin": "https://a.test"}).headers
    assert not [name for name in headers if name.startswith("access-control")]
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cross-origin-resource-policy"] == headers["referrer-policy"] == "same-origin"
    assert headers["x-content-type-options"] == "nosniff"


def test_a_strangers_name_that_leads_to_this_machine_learns_nothing(gm, shared_server):
    rebound = {"Host": "rebound.test", "Origin": "http://rebound.test"}
    for path in ("/", "/host", "/api/tables", "/api/address", gm.base):
        reply = shared_server.request("GET", path, headers=rebound)
        assert "set-cookie" not in reply.headers
        for secret in (gm.table, gm.invite, "The Raptor", shared_server.host_key):
            assert secret not in reply.text


@pytest.mark.parametrize("secret", ["invite", "host key"])
def test_a_flood_of_wrong_guesses_is_cut_short(gm, shared_server, visitor, secret):
    def guess(number):
        if secret == "host key":
            return shared_server.client(str(number)).request("GET", "/api/tables", visitor)
        return gm.holding(None).post("/seats", {"invite": "X", "name": "Eve"}, headers=visitor)

    with ThreadPoolExecutor(10) as pool:
        statuses = [reply.status_code for reply in pool.map(guess, range(60))]
    assert statuses.count(429) <= 40
    assert statuses.count(429) > 15
    assert gm.join("Ann").view()["seat"]["name"] == "Ann"


def test_a_table_has_only_so_many_seats(gm):
    for number in range(MOST_SEATS - 1):
        gm.join(f"Player {number}")
    reply = gm.holding(None).post("/seats", {"invite": gm.invite, "name": "One more"})
    assert "full" in reply.json()["error"]


def test_a_seat_that_floods_is_slowed_and_others_are_not(gm):
    ann = gm.join("Ann")
    with ann.live() as live:
        statuses = []
        while 429 not in statuses and len(statuses) < 10_000:
            for _ in range(100):
                live.send(key=[], action="say")
            statuses += [live.receive()["status"] for _ in range(100)]
        assert statuses.index(429) >= 1000
    assert gm.do("say", text="Calm down") == 3


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"action": "say", "text": "%s"}' % (b"x" * 10_001), "10,000"),
        (b'{"action": "say", "text": "hi", "key": "%s"}' % (b"k" * 201), "200"),
        (b'{"action": "say", "text": "hi"', "JSON"),
        (b'{"action": "say", "text": "\xff"}', "UTF-8"),
        (b'{"action": "say", "text": "\\ud800"}', "JSON"),
        (b'{"action": "say", "text": %s}' % (b"[" * 51 + b"]" * 51), "nested"),
        (b'{"action": "say", "text": ' + b"[" * 1_000_000, "nested"),
        (b"[]", "object"),
        (b" " * (LARGEST_BODY + 1), "4,000,000 bytes"),
        (iter([b" " * LARGEST_BODY, b" "]), "4,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(gm, body, cause):
    reply = gm.post("/commands", content=body)
    assert reply.is_client_error
    assert cause in reply.json()["error"]
    assert gm.view()["revision"] == 1


def test_a_stranger_may_send_only_a_little(gm):
    padding = " " * STRANGERS_BODY
    assert gm.holding(None).post("/seats", {"invite": padding, "name": "Eve"}).status_code == 413
    with gm.live(padding=padding) as live:
        assert "10,000 bytes" in live.first["error"]


def test_an_import_over_the_limit_is_refused_before_it_is_sent(shared_server):
    with socket.create_connection(("127.0.0.1", shared_server.port)) as connection:
        connection.sendall(
            f"POST /api/tables/import HTTP/1.1\r\nHost: here\r\n"
            f"Authorization: Bearer {shared_server.host_key}\r\n"
            f"Content-Length: {LARGEST_EXPORT + 1}\r\n\r\n".encode()
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_socket_message_over_the_limit_closes_the_socket(gm):
    def send_too_much():
        with gm.live() as live:
            live.socket.send(" " * (LARGEST_BODY + 1))
            live.receive()

    with pytest.raises(ConnectionClosed):
        send_too_much()


def test_long_replies_are_compressed_and_never_cached(gm):
    headers = gm.get().headers
    assert (headers["content-encoding"], headers["cache-control"]) == ("gzip", "no-store")


def test_a_table_plays_behind_an_https_proxy(server, https_proxy):
    gm, page = server.open_table(), {"Origin": https_proxy.url}
    with httpx.Client(verify=https_proxy.trust, headers=page, trust_env=False) as remote:
        table = https_proxy.url + gm.base
        token = remote.post(f"{table}/seats", json={"invite": gm.invite, "name": "Ann"}).json()
        assert remote.get(f"{https_proxy.url}/api/tables").status_code == 401
    live_url = f"{table.replace('https', 'wss')}/live"
    with Live(live_url, token, ssl=https_proxy.trust, additional_headers=page) as live:
        live.send(key="a", action="say", text="From afar")
        assert live.until("key") == {"key": "a", "revision": 3}
    assert gm.log()[-1]["text"] == "From afar"
