"""The HTTP API, on a real server."""

import re
from pathlib import Path

import pytest


@pytest.fixture
def gm(shared_server):
    return shared_server.open_table()


def test_the_manuals_example_runs(shared_server, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    monkeypatch.setenv("HOLOTABLE_HOST_KEY", shared_server.host_key)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    names = {}
    exec(example.replace("8470", str(shared_server.port)), names)
    names["api"].close()
    assert names["joined"].is_success


def test_a_player_joins_with_the_invite_and_sees_the_table(gm):
    view = gm.join("Ann").view()
    assert (view["revision"], view["name"], view["seat"]["name"]) == (2, "The Raptor", "Ann")
    assert {"say", "roll", "undo"} <= {offer["action"] for offer in view["actions"]}
    assert "invite" not in view


def test_an_invite_is_read_however_it_is_typed(gm):
    gm.invite = f" {gm.invite.lower().replace('-', ' ')}\n"
    assert gm.join("Ann").view()["seat"]["role"] == "player"


def test_an_invite_opens_only_its_own_table(gm, shared_server):
    other = shared_server.open_table()
    reply = gm.holding(None).post("/seats", {"invite": other.invite, "name": "Ann"})
    assert reply.status_code == 403
    assert gm.view()["revision"] == other.view()["revision"] == 1


def test_a_changed_invite_stops_newcomers_but_not_seats(gm):
    ann = gm.join("Ann")
    assert ann.post("/invite").status_code == 403
    new = gm.post("/invite").json()["invite"]
    assert gm.holding(None).post("/seats", {"invite": gm.invite, "name": "Bo"}).status_code == 403
    assert ann.view()["seat"]["name"] == "Ann"
    gm.invite = new
    assert gm.join("Bo").view()["seat"]["name"] == "Bo"


def test_an_entry_gives_scripts_its_text_and_facts(gm):
    gm.do("say", text="<b>Zoë</b> & 'co'")
    revision = gm.do("roll", expression="2d6+1 to hit", dice=[3, 5])
    said, rolled = gm.log(limit=2)
    assert said["text"] == "<b>Zoë</b> & 'co'"
    assert rolled["revision"] == revision
    assert (rolled["total"], rolled["faces"], rolled["comment"]) == (9, [3, 5], "to hit")
    assert rolled["text"].endswith("to hit: 9")


def test_too_few_real_dice_are_answered_with_what_to_throw(gm):
    refusal = gm.send("roll", expression="2d6", dice=[]).json()
    assert (refusal["count"], refusal["sides"]) == (2, 6)
    assert "label" in refusal


def test_a_form_shows_the_odds_and_changes_nothing(gm):
    form = gm.post("/form", {"action": "roll", "expression": "2d6"}).json()
    assert form["preview"]["odds"][0]["chances"][0]["share"] == "1/36"
    assert gm.view()["revision"] == 1


def test_a_key_counts_once_for_each_seat(gm):
    ann = gm.join("Ann")
    first = ann.do("say", key="k", text="once")
    assert gm.do("say", key="k", text="mine") == first + 1
    assert ann.do("say", key="k", text="twice") == first
    assert [entry["text"] for entry in gm.log(after=2)] == ["once", "mine"]


def test_a_refusal_does_not_use_up_its_key(gm):
    assert gm.send("roll", key="k", expression="1d6", dice=[7]).status_code == 400
    assert gm.do("roll", key="k", expression="1d6", dice=[6]) == 2


def test_the_log_is_paged_over_what_a_seat_may_see(gm):
    ann = gm.join("Ann")
    public = []
    for number in range(40):
        public.append(gm.do("say", text=str(number)))
        gm.do("roll", expression="1d6", secret=True)
    assert [entry["revision"] for entry in ann.log(limit=30)] == public[-30:]
    assert [entry["revision"] for entry in ann.log(before=public[5], limit=3)] == public[2:5]
    assert len(gm.log()) == 50
    assert gm.log(before=0) == []
    assert len(gm.log(before=10**18, limit=10**18)) == 82


@pytest.mark.parametrize("query", [{"limit": "many"}, {"limit": 0}, {"before": -1}])
def test_a_page_that_makes_no_sense_is_refused(gm, query):
    assert "?before=" in gm.get("/log", **query).json()["error"]


def test_an_undone_entry_is_struck_out(gm):
    ann = gm.join("Ann")
    said = ann.do("say", text="oops")
    gm.do("say", text="later")
    ann.do("undo")
    assert [entry["revision"] for entry in gm.log() if entry["undone"]] == [said]


def test_a_reissued_seat_has_only_its_new_token(gm):
    ann = gm.join("Ann")
    assert ann.post("/tokens", {"seat": "gm"}).status_code == 403
    again = gm.holding(gm.post("/tokens", {"seat": ann.id}).json()["token"])
    assert ann.get().status_code == 401
    assert again.view()["seat"]["name"] == "Ann"
    assert gm.post("/tokens", {"seat": "table"}).status_code == 400


def test_the_tv_sees_what_is_public_and_does_nothing(gm):
    tv = gm.holding(gm.post("/tokens", {"seat": "tv"}).json()["token"])
    gm.do("note", text="The envoy lies")
    assert "envoy" not in tv.get().text + tv.get("/log").text + tv.get("/export").text
    assert tv.view()["actions"] == []
    assert "only watches" in tv.send("say", text="hello").json()["error"]


def test_a_table_can_be_solo_and_have_packs(shared_server):
    pack = 'title = "Swords & Sorrows"'
    solo = shared_server.open_table(solo=True, packs=[pack])
    assert "Swords & Sorrows" in solo.log()[0]["text"]
    assert solo.join("My phone").view()["seat"]["role"] == "gm"


def test_a_misspelt_game_gets_a_hint(shared_server):
    reply = shared_server.host.post("/api/tables", {"game": "laser-feeling", "name": "X"})
    assert "lasers-feelings" in reply.json()["error"]


def test_the_host_can_take_the_gms_seat_without_unseating_the_gm(gm, shared_server):
    second = shared_server.seat(shared_server.host.post(f"{gm.base}/gm"))
    assert second.id == gm.id == "gm"


def test_a_deleted_table_comes_back_whole(gm, shared_server):
    host, ann = shared_server.host, gm.join("Ann")
    gm.do("set_options", name="Renamed")
    before = ann.view()
    host.request("DELETE", gm.base).raise_for_status()
    listing = host.get("/api/tables").json()
    assert gm.table not in [each["id"] for each in listing["tables"]]
    assert (gm.table, "Renamed") in [(each["id"], each["name"]) for each in listing["deleted"]]
    assert ann.get().status_code == 404
    host.post(f"{gm.base}/restore").raise_for_status()
    assert ann.view() == before


def test_a_campaign_goes_out_and_comes_back_in(gm, shared_server):
    ann = gm.join("Ann")
    ann.do("random_character")
    gm.do("note", text="The envoy lies")
    reply = gm.get("/export")
    assert reply.headers["content-disposition"].endswith("the-raptor.json")
    for credential in (gm.token, ann.token, gm.invite, shared_server.host_key):
        assert credential not in reply.text
    copy = shared_server.seat(shared_server.host.post("/api/tables/import", content=reply.content))
    assert copy.log() == gm.log()
    assert copy.holding(ann.token).get().status_code == 401
    handed_back = copy.holding(copy.post("/tokens", {"seat": ann.id}).json()["token"])
    assert handed_back.view() == ann.view()


def test_the_story_is_what_the_seat_has_read(gm):
    ann = gm.join("Ann")
    ann.do("say", text="We dock")
    gm.do("note", text="The envoy lies")
    assert "We dock" in ann.get("/story").text
    assert "envoy" not in ann.get("/story").text
    assert "envoy" in gm.get("/story").text


def test_the_host_chooses_the_address_and_it_is_kept(server):
    def choose(address):
        return server.host.request("PUT", "/api/address", json={"address": address}).json()

    assert choose("Table.Example.org/")["address"] == "https://table.example.org"
    assert "not an address" in choose("javascript:alert(1)")["error"]
    server.restart()
    assert "https://table.example.org" in server.output
    assert choose("") == {"address": server.url, "lan": [server.url]}


def test_missing_fate_dice_are_asked_for_as_fate_dice(shared_server):
    asked = shared_server.open_table().send("roll", expression="4dF", dice=[-1]).json()
    assert (asked["count"], asked["fate"]) == (3, True)


def test_a_blank_bound_on_the_log_is_no_bound(shared_server):
    gm = shared_server.open_table()
    assert gm.log(before="", limit="") == gm.log()
