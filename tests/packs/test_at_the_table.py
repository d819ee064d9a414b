import pytest

from holotable.engine.game import Part, find_game
from holotable.engine.packs import read_pack
from holotable.engine.table import Table
from holotable.errors import HolotableError
from tests.conformance.random_play import RandomPlayer
from tests.engine.crew import ANN, crewed, everything_sent, heard, named
from tests.games.gravity_sliders.team import health, team
from tests.packs.samples import ARMOURY, HACKS


def titles(table):
    return [pack["title"] for pack in table.state.setup.packs]


def test_a_pack_added_in_play_is_usable_at_once_and_what_it_gave_outlasts_it():
    table = team("Alien Thug")
    table.do("gm", "add_pack", text=ARMOURY)
    table.do("gm", "issue", on="Sarge", gear="Heavy SMG")
    assert "Duellist" not in everything_sent(table, ANN)
    table.do("gm", "remove_pack")
    table.do(ANN, "attack", weapon="Heavy SMG", dice=[9])
    assert (health(table, "Alien Thug"), titles(table)) == (1, [])


def test_the_gm_alone_is_told_what_a_homebrew_edit_did():
    table = team()
    pack = 'title = "Homebrew"\nfoes = [{ name = "Lurker", like = "Alien Thug" }]'
    table.do("gm", "add_pack", text=pack)
    assert "Foes: adds Lurker." in heard(table, "gm")
    assert "Lurker" not in everything_sent(table, ANN)


def test_only_the_gm_changes_the_packs_and_can_undo_it():
    table = team()
    with pytest.raises(HolotableError, match="Only the GM"):
        table.do(ANN, "add_pack", text=ARMOURY)
    table.do("gm", "add_pack", text=ARMOURY)
    table.do("gm", "undo")
    assert table.state.rules == table.state.game.book


def test_a_pack_takes_the_place_of_its_namesake_and_homebrew_stays_on_top():
    table = team()
    for title, damage in (("Homebrew", 5), ("A", 2), ("B", 3), ("A", 4)):
        text = f'title = "{title}"\ngear = [{{ name = "SMG", damage = {damage} }}]'
        table.do("gm", "add_pack", text=text)
    assert (titles(table), table.state.rules.gear[0].damage) == (["A", "B", "Homebrew"], 5)


def test_a_pack_that_another_builds_on_cannot_be_removed():
    table = team()
    table.do("gm", "add_pack", text=ARMOURY)
    table.do("gm", "add_pack", text='title = "More"\ngear = [{ name = "Foil", like = "Épée" }]')
    with pytest.raises(HolotableError, match="no entry called “Épée”"):
        table.do("gm", "remove_pack", title="Zoë’s Armoury")
    assert len(titles(table)) == 2


def test_a_pack_that_would_break_a_page_is_turned_away():
    def needs_a_kit(scene):
        assert scene.rules.kit[0]

    table = crewed(find_game("lasers-feelings").including(Part(panels=(needs_a_kit,))))
    with pytest.raises(HolotableError, match=r"would not work \(IndexError"):
        table.do("gm", "add_pack", text='title = "Naked"\nkit = []')
    assert titles(table) == []


def test_a_table_holds_only_so_many_packs():
    with pytest.raises(HolotableError, match="up to 20 packs"):
        team(packs=[{"title": str(number)} for number in range(21)])


@pytest.mark.parametrize("path", HACKS, ids=lambda path: path.stem)
def test_an_example_hack_can_replace_the_game_in_the_middle_of_an_evening(path):
    player = RandomPlayer(find_game("lasers-feelings"), seed=1)
    player.play(15).do("gm", "add_pack", text=path.read_text("utf-8"))
    assert player.table.state.rules.title == read_pack(path.read_bytes())["title"]
    player.play(60)
    assert player.taken.total() > 55


def test_a_hack_changes_the_dice_the_grades_and_the_sheet():
    table = Table(find_game("lasers-feelings"), packs=[read_pack(HACKS[0].read_bytes())])
    ann = table.join("Ann")
    table.do(ann, "build", name="Ada", number=6, reputation="Green", trade="Midwife")
    entry = table.do(ann, "act", using="Grace", bonuses=["Old trade"], dice=[8, 7])
    assert (entry.told[0].line.verdict, named(table, "Ada").counters) == ("Clean", {"Bullets": 6})
    assert "fit_ship" not in {each["action"] for each in table.view(ann).actions}
    assert table.state.seat("gm").name == "Dealer"
