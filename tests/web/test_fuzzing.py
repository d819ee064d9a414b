"""No input brings a server error, or trips a bug in a rule."""

from random import Random

import pytest

from holotable.engine.game import game_ids
from tests.mangling import ODD_VALUES, mangled
from tests.web.walking import calls


def assert_answered(reply, body):
    assert reply.status_code < 500, body
    assert reply.is_success or "a bug in" not in reply.json()["error"], body


@pytest.mark.parametrize("game_id", game_ids())
def test_mangled_commands_are_refused_or_carried_out(shared_server, game_id):
    chance, gm = Random(game_id), shared_server.open_table(game_id)
    ann = gm.join("Ann")
    ann.do("random_character")
    for seat in (ann, gm):
        offers = [each for each in seat.view()["actions"] if each["action"] != "remove_seat"]
        for offer in chance.choices(offers, k=30):
            command = {"action": offer["action"], "on": offer["on"]}
            values = seat.post("/form", command).json().get("values", {})
            envelope = chance.choice(["key", "dice", "override", "revision"])
            for body in (
                mangled({**command, **values}, chance),
                {**command, **values, envelope: chance.choice(ODD_VALUES)},
            ):
                assert_answered(seat.post(chance.choice(["/commands", "/form"]), body), body)
        assert seat.view()["revision"] >= 3


def test_mangled_bodies_for_the_other_calls_are_refused_or_carried_out(shared_server):
    chance, gm, host = Random(1), shared_server.open_table(), shared_server.host
    new_table = {"game": "lasers-feelings", "name": "X", "solo": False, "packs": ["title = 'Y'"]}
    good_calls = [
        (host, "/api/tables", new_table),
        (host, "/api/tables/import", gm.get("/export").json()),
        (gm, "/tokens", {"seat": "tv"}),
        (gm, "/seats", {"invite": gm.invite, "name": "Ann"}),
    ]
    for number in range(40):
        for client, path, good in good_calls:
            body, visitor = mangled(good, chance), {"X-Forwarded-For": f"192.0.2.{number}"}
            assert_answered(client.post(path, body, headers=visitor), body)


def test_no_route_fails_on_a_body_that_is_not_what_it_takes(server):
    chance, gm = Random(2), server.open_table()
    cookies = {"Cookie": f"seat={gm.token}; host={server.host_key}"}
    fields = ("command", "text", "seat", "secret", "invite", "name", "game", "address", "file")
    for number, (method, path) in enumerate(calls(table=gm.table, game="lasers-feelings")):
        headers = {**cookies, "X-Forwarded-For": f"192.0.2.{number}"}
        for odd in chance.sample(ODD_VALUES, 1 if method == "GET" else 3):
            for body in (odd, dict.fromkeys(fields, odd)):
                reply = server.request(method, path, json=body, headers=headers)
                assert reply.status_code < 500, (method, path, body)
        server.host.post(f"{gm.base}/restore")


@pytest.mark.parametrize("odd", ["%00", "%ff", "'--", "é" * 1000, "9" * 5000, "1e999"], ids=len)
def test_odd_addresses_and_credentials_are_refused(shared_server, odd):
    gm = shared_server.open_table()
    assert shared_server.client(gm.token).get(f"/api/tables/{odd}").status_code == 404
    assert gm.get("/log", before=odd).status_code == 400
    bearer = {"Authorization": b"Bearer \xff" + odd.encode()}
    assert gm.request("GET", "", bearer).status_code == 401
