import asyncio
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psutil
import pytest

from holotable.dice import odds
from holotable.engine.game import game_ids
from holotable.errors import HolotableError
from holotable.tables.errors import TooMuch
from holotable.web.lab.workers import MOST_WAITING, Worker

pytestmark = pytest.mark.xdist_group("lab pages")


def reports(reply):
    return [json.loads(line) for line in reply.text.splitlines()]


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_has_a_bench_with_charts_for_anyone(shared_server, game_id):
    reply = shared_server.client().get(f"/lab/{game_id}", **{"1.title": "<b>Mine"})
    assert reply.status_code == 200
    assert reply.text.count('class="chart"') >= 2
    assert "&lt;b&gt;Mine" in reply.text
    assert "<b>Mine" not in reply.text


@pytest.mark.parametrize(
    "dice", ["5", "0d6", "1d6!", "-1d6!", "1d6!-1d6!", "1000d6", "1d2*10000000000*10000000000"]
)
@pytest.mark.parametrize("show", ["exactly", "at-least", "at-most"])
def test_any_shape_of_odds_is_charted(shared_server, dice, show):
    assert 'class="chart"' in shared_server.client().get("/odds", dice=dice, show=show).text


def test_odds_past_the_budget_are_refused_beside_their_field(shared_server):
    page = shared_server.client().get("/odds", dice=["10000d1000000", "2d6"]).text
    assert page.count("aria-invalid") == 1
    assert "1/36" in page


@pytest.mark.parametrize(
    ("path", "query", "reason"),
    [
        ("/odds", {"dice": ["d6"] * 7}, "at most 6"),
        ("/lab/guts-lazers", {}, "Did you mean “guts-lasers”"),
        ("/lab/lifepath", {"copy": 0} | {f"{n}.title": n for n in range(1, 6)}, "5 variants"),
        ("/lab/guts-lasers/variants/1", {}, "no such variant"),
        ("/lab/guts-lasers/variants/1", {"1.total_to_beat": "x"}, "not a whole number"),
    ],
)
def test_what_the_lab_cannot_do_is_refused_with_the_reason(shared_server, path, query, reason):
    reply = shared_server.client().get(path, **query)
    assert reply.status_code == 400
    assert reason in reply.json()["error"]


@pytest.mark.parametrize("path", ["/lab/guts-lasers/variants/0", "/host/try/lifepath"])
def test_only_the_host_opens_a_table(shared_server, path):
    assert shared_server.client().post(path).status_code == 401
    assert shared_server.host.post(path).json()["go"].startswith("/t/")


def test_the_bench_reads_no_file_and_names_the_nearest_fighter(shared_server, tmp_path):
    (file := tmp_path / "bandit.json").write_text("{}")
    reply = shared_server.client().get("/lab/lifepath/forecast", crew=str(file), foes="bandit")
    assert reports(reply)[0]["error"].startswith("There is no fighter called")


def test_a_variant_with_no_fights_does_not_spoil_the_others(shared_server):
    query = {"crew": "minion", "foes": "minion", "1.house_rules": "no"}
    html = reports(shared_server.client().get("/lab/guts-lasers/forecast", **query))[-1]["html"]
    assert (html.count("Chance to win"), html.count('class="empty"')) == (1, 1)


def test_a_tables_forecast_counts_hidden_foes_and_is_for_its_gm_alone(shared_server):
    gm = shared_server.open_table("guts-lasers")
    player, path = gm.join("Ann"), f"/t/{gm.table}/forecast"
    player.do("random_character")
    assert "no fight to forecast" in reports(shared_server.client(gm.token).get(path))[0]["error"]
    gm.do("add_npcs", template="Veteran", count=2, hidden=1)
    last = reports(shared_server.client(gm.token).get(path))[-1]
    assert last["done"] == 1
    assert "Veteran (hidden)" in last["html"]
    for address in (path, f"{path}/panel"):
        assert shared_server.client(player.token).get(address).status_code == 403
        assert shared_server.client().get(address).status_code == 401


def test_a_worker_passes_on_refusals_and_outlives_a_job_that_is_abandoned_or_too_slow():
    async def use(worker):
        with pytest.raises(HolotableError, match="oops"):
            await worker.run(odds, "oops")
        first = psutil.Process(await worker.run(os.getpid))
        endless = worker.stream(count)
        assert [await anext(endless), await anext(endless)] == [0, 1]
        await endless.aclose()
        first.wait(30)
        assert await worker.run(abs, -3) == 3
        with pytest.raises(HolotableError, match="stopped after"):
            await Worker(seconds=0.01).run(time.sleep, 60)

        crowd = (worker.run(abs, -n) for n in range(MOST_WAITING + 1))
        *answers, refused = await asyncio.gather(*crowd, return_exceptions=True)
        assert answers == list(range(MOST_WAITING))
        assert isinstance(refused, TooMuch)

    worker = Worker(seconds=60)
    try:
        # In a thread, since the browser tests leave an event loop running in this one.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, use(worker)).result()
    finally:
        worker.stop()
