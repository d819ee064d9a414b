from urllib.parse import quote

import pytest

from holotable.engine.game import find_game, game_ids
from holotable.engine.packs import read_pack
from holotable.engine.packs.hacks import HackForm
from holotable.web.homebrew.widgets import Drawer, read_group
from tests.packs.samples import ARMOURY, GAMES, HACKS
from tests.servers import Client

DRAWER = Drawer(lambda route: [])


def untouched(widget):
    """What a browser sends for a form that nobody has typed in."""
    if widget.kind not in ("group", "rows"):
        return {widget.path: widget.value}
    return {k: v for part in (*widget.parts, *widget.more) for k, v in untouched(part).items()}


@pytest.mark.parametrize("game", GAMES, ids=game_ids())
def test_every_entry_comes_through_its_form_unchanged(game):
    shelf, pack = game.shelf, {"title": "All"}
    for kind, field in shelf.shape.fields.items():
        if field.shape.holds_entries and shelf.printed.get(kind):
            shape = field.shape.each
            forms = (DRAWER.group(shape, entry, "", (kind,)) for entry in shelf.printed[kind])
            pack[kind] = [
                read_group(untouched(form), shape, sparse=True) | {"whole": True} for form in forms
            ]
    assert game.rules([pack]).listings() == game.book.listings()


def through_the_hack_form(game, packs, **typed):
    form = HackForm(game.shelf, packs)
    sent = untouched(DRAWER.group(form.shape, form.values, "", ())) | typed
    return game.shelf.tidied(form.filled(read_group(sent, form.shape, sparse=False)))


@pytest.mark.parametrize("game", GAMES, ids=game_ids())
def test_a_hack_made_by_form_holds_only_what_was_changed(game):
    pack = through_the_hack_form(game, [], title="Mine", gm_title="Keeper")
    said = {key for key, value in pack.items() if value}
    assert said == {"format", "game", "title", "premise", "gm_title"}
    assert game.rules([pack]).title == "Mine"


@pytest.mark.parametrize("path", HACKS, ids=lambda path: path.stem)
def test_a_hack_from_a_file_comes_through_the_form_unchanged(path):
    game = find_game("lasers-feelings")
    pack = game.shelf.tidied(read_pack(path.read_bytes()))
    assert game.rules([through_the_hack_form(game, [pack])]) == game.rules([pack])


class TestHomebrew:
    @pytest.fixture
    def gm(self, shared_server):
        return shared_server.open_table("gravity-sliders", packs=[ARMOURY])

    def page(self, seat):
        return Client(seat.server, seat.token, f"/t/{seat.table}")

    def own(self, gm):
        return read_pack(self.page(gm).get("/packs/file", title="Homebrew").content)

    def test_edits_gather_into_a_pack_that_another_table_can_take(self, gm):
        page = self.page(gm)
        page.post("/entries/gear", {"name": "Club", "range": "close", "damage": "2", "uses": "0"})
        page.post("/entries/gear?edit=SMG", {"range": "Long", "damage": "2"})
        page.post("/entries/gear/remove", {"name": "Radio"})
        assert self.own(gm) == {
            "format": 1,
            "game": "gravity-sliders",
            "title": "The Raptor homebrew",
            "gear": [
                {"name": "Club", "range": "close", "damage": 2},
                {"name": "SMG", "range": "Long", "damage": 2, "whole": True},
                {"name": "Radio", "remove": True},
            ],
        }
        for deed, name in (("restore", "Radio"), ("restore", "SMG"), ("remove", "Club")):
            assert "panel" in page.post(f"/entries/gear/{deed}", {"name": name}).json()
        assert "gear" not in self.own(gm)

    @pytest.mark.parametrize(
        ("path", "typed", "cause"),
        [
            ("/entries/gear", {"name": "pistol"}, "a name of its own"),
            ("/entries/gear", {"name": ""}, "name"),
            ("/entries/gear", {"name": "Club", "damage": "x"}, "gear “Club”, damage"),
            ("/entries/gear/remove", {"name": "Épée"}, "“Duellist”: There is no gear"),
            ("/entries/geer", {"name": "Club"}, "Did you mean “gear”"),
            ("/hack", {"title": ""}, "title"),
        ],
    )
    def test_a_faulty_edit_is_refused_and_changes_nothing(self, gm, path, typed, cause):
        before = gm.view()["revision"]
        assert cause in self.page(gm).post(path, typed).json()["error"]
        assert gm.view()["revision"] == before

    def test_a_player_gets_neither_the_packs_nor_a_concealed_characters_file(self, gm):
        ann = gm.join("Ann")
        gm.do("add_npcs", template="Duellist")
        file = f"/characters/{quote(ann.view()['characters'][0]['id'])}"
        for path in ("/packs", "/packs/file", "/hack", "/entries/foes"):
            assert self.page(ann).get(path).status_code == 403
        assert self.page(ann).get(file).status_code == 400
        assert self.page(gm).get(file).json()["name"] == "Duellist"
