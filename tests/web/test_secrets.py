"""Two tables that differ only in their secrets send a player, and the TV, the same bytes."""

import re
from contextlib import ExitStack

import pytest

from holotable.engine.characters import Character
from holotable.engine.game import game_ids
from holotable.engine.table import Table
from holotable.lab.solo import playable
from tests.campaigns import export_of
from tests.servers import Live
from tests.web.walking import calls


def opening(game_id):
    """Two players, and if the game has foes, a concealed one and a hidden one."""
    table = Table(game := playable(game_id), seed=3)
    for name in ("Ann", "Bo"):
        table.do(table.join(name), "random_character")
    if foes := game.foes(game.book):
        table.do("gm", "add_npcs", template=foes[0].name, count=2, hidden=1)
    return table


def keep_secrets(gm, bo, npcs, text, number):
    gm.do("note", text=text)
    gm.do("roll", expression=f"1d6 # {text}", secret=True, dice=[number])
    gm.do("say", to=bo.id, text=text)
    bo.do("roll", expression="1d6", secret=True, dice=[number])
    for npc in npcs:
        label, value = next(iter(npc.numbers().items()))
        gm.do("override", on=npc.id, number=label, value=value + number, reason=text)


def asked_for(seat, npc_ids):
    """The reply to every page and call that can be read, every form, and some refusals."""
    anywhere = seat.server.client(seat.token)
    for method, path in calls(table=seat.table, game=seat.view()["game"]):
        if method == "GET" and seat.table in path:
            yield anywhere.get(path)
    for offer in seat.view()["actions"]:
        command = {"action": offer["action"], "on": offer["on"]}
        yield seat.post("/form", command)
        yield anywhere.post(f"/t/{seat.table}/form", {"command": command})
        for npc_id in npc_ids:
            yield seat.post("/form", {**command, "target": npc_id})
    for npc_id in npc_ids:
        yield seat.send("override", on=npc_id)
    yield seat.send("undo", revision=seat.view()["revision"] - 1)


def pushed(live):
    messages = [live.first]
    while "The end" not in str(messages[-1]):
        messages.append(live.receive())
    return messages


def received(server, table, text, number):
    """All that reaches Ann and the TV, and then all that reaches the GM."""
    gm = server.seat(server.host.post("/api/tables/import", content=export_of(table)))
    seats = [each["id"] for each in gm.view()["seats"][1:]]
    ann, bo, tv = (
        gm.holding(gm.post("/tokens", {"seat": each}).json()["token"]) for each in (*seats, "tv")
    )
    npcs = [each for each in table.state.all(Character) if not each.owner]
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(Live(url, {"token": seat.token}))
            for seat in (ann, tv)
            for url in (seat.live_url, seat.live_url.replace("/api/tables/", "/t/"))
        ]
        keep_secrets(gm, bo, npcs, text, number)
        gm.do("say", text="The end")
        sent = [str(pushed(live)) for live in sockets]
        for seat in (ann, tv):
            for reply in asked_for(seat, [npc.id for npc in npcs]):
                assert reply.status_code < 500, reply.url
                sent.append(reply.content.decode("latin-1"))
    # A table's id and its invite are random, and so is the QR code that holds the invite.
    random = re.compile(rf"{gm.table}|{gm.invite}|QR code.*?</svg>|/CreationDate.*|/ID .*")
    return [random.sub("", each) for each in sent], gm.log()


@pytest.mark.parametrize("game_id", game_ids())
def test_nothing_that_a_player_or_the_tv_receives_depends_on_a_secret(shared_server, game_id):
    table = opening(game_id)
    first, first_for_gm = received(shared_server, table, "The envoy lies", 1)
    second, second_for_gm = received(shared_server, table, "The reactor leaks", 2)
    assert first == second
    assert first_for_gm != second_for_gm
    assert not [each for each in first if "(hidden)" in each]
