"""What holds for every game. Registering a game enrols it."""

import re
from collections import Counter
from copy import copy
from fractions import Fraction
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from holotable.dice import GivenDice, MoreDice
from holotable.engine import character_files, views
from holotable.engine.changes import ids_within
from holotable.engine.characters import Character, Figure
from holotable.engine.controls import Choice, Number
from holotable.engine.forms import fill
from holotable.engine.game import find_game, game_ids
from holotable.engine.log import Entry
from holotable.engine.parts.handouts import Handout
from holotable.engine.pieces import Seat
from holotable.engine.state import State
from holotable.engine.table import Table
from holotable.errors import HolotableError
from holotable.lab.solo import playable
from tests.conformance.playthrough import FOLDER, rerun
from tests.conformance.random_play import RandomPlayer

SEEDS = (1, 2, 3)
STEPS = 200

pytestmark = pytest.mark.parametrize(
    "game_id", [pytest.param(each, marks=pytest.mark.xdist_group(each)) for each in game_ids()]
)


@cache
def evenings(game_id):
    players = [RandomPlayer(playable(game_id), seed, solo=seed == SEEDS[-1]) for seed in SEEDS]
    for player in players:
        player.play(STEPS)
    return players


@cache
def detours(game_id):
    """Random play from all through the recorded game, which goes where chance seldom would."""
    recorded = Table(playable(game_id), seed=1)
    rerun(recorded, playthrough(game_id))
    tried, players = Counter(), []
    for seed, table in enumerate(moments(recorded, every=1)):
        players.append(player := RandomPlayer(recorded.state.game, seed, table=table))
        player.tried = tried
        player.play(8)
    return players


def playthrough(game_id):
    """Nothing, for a game that is installed from elsewhere."""
    path = FOLDER / f"{game_id}.txt"
    return path.read_text("utf-8") if path.exists() else ""


def moments(table, every):
    """The table as it stood now and then, rebuilt from its log as stored."""
    state = State(table.state.game)
    for index, entry in enumerate(table.entries, start=1):
        state = state.after(msgspec.json.decode(msgspec.json.encode(entry), type=Entry))
        if index % every == 0 or index == len(table.entries):
            yield fork(table, state)


def fork(table, state):
    twin = copy(table)
    twin.state, twin.entries = state, table.entries[: state.revision]
    twin.undone = {revision for entry in twin.entries for revision in entry.undoes}
    return twin


def onlookers(table):
    return ["tv", *(seat.id for seat in table.state.all(Seat) if not seat.is_gm)]


def sent_to(table, seat):
    view = table.view(seat)
    forms = [
        table.form(seat, offer["action"], on=offer["on"])
        for offer in view.actions
        if offer["action"] != "undo"
    ]
    everything = (view, forms, table.log(seat), table.scene(seat).pieces)
    return msgspec.json.encode(everything, enc_hook=str).decode()


def test_random_play_is_accepted_and_reaches_every_part(game_id):
    taken = sum((player.taken for player in evenings(game_id)), Counter())
    game = playable(game_id)
    assert taken.total() > 0.85 * STEPS * len(SEEDS)
    taken = sum((player.taken for player in detours(game_id)), taken)
    for part in game.parts:
        commands = {action.command() for action in part.actions}
        assert not commands or commands & taken.keys(), f"never reached: {commands}"


def test_nothing_stalls_since_the_gm_can_skip_every_decision(game_id):
    for player in evenings(game_id):
        for table in moments(player.table, every=20):
            for _ in range(100):
                skips = [each for each in table.view("gm").actions if each["action"] == "skip"]
                if not skips:
                    break
                table.do("gm", "skip", on=skips[0]["on"])
            assert not skips


def test_replaying_the_stored_log_gives_the_live_state(game_id):
    for player in (*evenings(game_id), *detours(game_id)):
        *_, replayed = moments(player.table, every=STEPS)
        assert list(replayed.state.pieces.items()) == list(player.table.state.pieces.items())


def test_undoing_everything_retraces_every_state(game_id):
    table = evenings(game_id)[0].table
    undone = 0
    for past in moments(table, every=3):
        last = past.entries[-1]
        if last.moves and last.origin == last.revision:
            before = State(table.state.game)
            for entry in past.entries[:-1]:
                before = before.after(entry)
            past.do("gm", "undo", revision=last.revision)
            assert past.state.pieces == before.pieces
            undone += 1
    assert undone > 20


def test_undoing_or_amending_any_entry_leaves_a_table_that_works(game_id):
    table, chance, done = evenings(game_id)[1].table, Random(1), Counter()
    for past in moments(table, every=8):
        for entry in chance.sample(past.entries[-8:], 3):
            action = "amend" if any(move.throws for move in entry.moves) else "undo"
            try:
                past.do("gm", action, revision=entry.revision)
            except HolotableError:
                continue
            done[action] += 1
        assert past.view("gm").actions
    assert done["undo"]
    assert done["amend"]


def test_amending_a_roll_twice_with_no_correction_changes_nothing(game_id):
    amended = 0
    for player in evenings(game_id):
        for table in moments(player.table, every=1):
            last, before = table.entries[-1], table.state.pieces
            unbroken = all(each.origin == last.origin for each in table.entries[last.origin :])
            if unbroken and any(told.line.dice for told in last.told):
                once = table.do("gm", "amend", revision=last.revision)
                table.do("gm", "amend", revision=once.revision)
                assert without_ids(table.state.pieces) == without_ids(before), last.action
                amended += 1
    assert amended > 20


def without_ids(pieces):
    """Whatever a replay makes anew has another id and origin, and may come later in the order."""
    texts = (msgspec.json.encode(piece).decode() for piece in pieces.values())
    return sorted(re.sub(r'#\d+\.\d+|"origin":\d+', "", text) for text in texts)


def test_a_refused_command_changes_nothing(game_id):
    player = RandomPlayer(playable(game_id), seed=4)
    for _ in range(40):
        seat, action, values = player.choose()
        before = msgspec.json.encode((player.table.state.pieces, player.table.entries))
        with pytest.raises(HolotableError):
            player.table.do(seat, action, **values, dice=[1] * 999)
        assert msgspec.json.encode((player.table.state.pieces, player.table.entries)) == before
        player.step()


@pytest.mark.parametrize(
    "junk", ["", "?", -1, 10**30, 1.5, True, [], [[]], {"a": {}}, "x" * 20_000]
)
def test_nonsense_in_any_control_is_read_or_refused(game_id, junk):
    *_, table = moments(evenings(game_id)[0].table, every=STEPS)
    offers = {offer["action"]: offer for offer in table.view("gm").actions}
    refused = 0
    for action, offer in offers.items():
        for control in offer["controls"]:
            values = table.form("gm", action, on=offer["on"], **{control.name: junk}).values
            try:
                twin = fork(table, table.state)
                twin.do("gm", action, on=offer["on"], **values | {control.name: junk})
            except HolotableError:
                refused += 1
    assert refused


def test_tables_that_differ_only_in_secrets_look_the_same(game_id):
    compared = 0
    for table in moments(evenings(game_id)[0].table, every=40):
        table.do("gm", "note", text="The envoy lies")
        other = {key: with_other_secrets(piece) for key, piece in table.state.pieces.items()}
        twin = fork(table, State(table.state.game, table.state.revision, other))
        assert twin.scene("gm").pieces != table.scene("gm").pieces
        for seat in onlookers(table)[:2]:
            assert sent_to(twin, seat) == sent_to(table, seat)
            compared += 1
    assert compared


def with_other_secrets(piece):
    if isinstance(piece, Handout) and not piece.shared:
        return replace(piece, text="The reactor leaks")
    if isinstance(piece, Character) and piece.open_to is not None:
        for label, value in piece.numbers().items():
            other = piece.with_number(label, value + 1)
            if (other.down, other.plain_to_see()) == (piece.down, piece.plain_to_see()):
                piece = other
    return piece


def test_nothing_sent_to_a_player_mentions_a_hidden_character(game_id):
    for player in evenings(game_id)[:2]:
        for table in moments(player.table, every=25):
            unseen = [each for each in table.state.all(Figure) if each.name.endswith("(hidden)")]
            for seat in onlookers(table)[:2]:
                sent = sent_to(table, seat)
                assert "(hidden)" not in sent
                assert not [each for each in unseen if f'"{each.id}"' in sent]


def test_nothing_refers_to_a_character_that_has_left(game_id):
    for player in evenings(game_id):
        for table in moments(player.table, every=50):
            for character in table.state.all(Character)[::2]:
                if character.id in table.state.pieces:
                    table.do("gm", "dismiss", on=character.id)
            assert set(ids_within(table.state.pieces)) <= table.state.pieces.keys()


def test_all_odds_sum_to_one(game_id):
    bars = [
        bar
        for table in moments(evenings(game_id)[0].table, every=40)
        for offer in table.view("gm").actions
        if offer["action"] != "undo"
        for bar in table.form("gm", offer["action"], on=offer["on"]).preview.odds
    ]
    assert bars
    assert {sum(chance.share for chance in bar.chances) for bar in bars} == {1}


def test_every_roll_shows_its_faces(game_id):
    game = playable(game_id)
    for player in evenings(game_id):
        for entry in player.table.entries:
            # Dice may stay face down while the table waits for a decision.
            waits = '"holds_turn":true' in msgspec.json.encode(entry.changes).decode()
            if entry.moves and entry.moves[0].throws and game.actions[entry.action].rolls:
                assert waits or any(told.line.dice for told in entry.told), entry.action


def test_every_tap_on_a_sheet_opens_a_form(game_id):
    *_, table = moments(evenings(game_id)[0].table, every=STEPS)
    opened = 0
    for card in table.view("gm").cards:
        items = (item for section in card.sheet.sections for item in section.items)
        taps = {tap.action: tap for item in items if (tap := getattr(item, "tap", None))}
        for tap in taps.values():
            if button := views.tapped(table.scene("gm"), card.id, tap):
                form = table.form("gm", tap.action, on=button.on, **tap.values)
                assert tap.values.keys() <= form.values.keys(), tap
                opened += 1
    assert opened


def test_the_basic_checks_odds_equal_brute_force(game_id):
    game = playable(game_id)
    blank = fill(game.check, lambda draft: draft.controls(game.book), {}, boldly=True)
    for control in blank.controls:
        for value in some_values(control):
            check = game.check.read(game.book, blank.values | {control.name: value})
            counted, unfinished = brute_force(lambda dice, check=check: check.roll(dice, game.book))
            odds = check.odds(game.book)
            assert sum(odds.values()) == 1
            assert unfinished < Fraction(1, 100)
            for result in odds.keys() | counted.keys():
                assert counted[result] <= odds[result] <= counted[result] + unfinished


def some_values(control):
    if isinstance(control, Choice):
        return [option.value for option in control.options][:4]
    if isinstance(control, Number):
        return [min(max(control.low, 1), control.high)]
    return []


def brute_force(rule, most_dice=6):
    """Try every face of every die. Also gives the share that was still rolling at the limit."""
    counted, unfinished, queue = Counter(), Fraction(0), [((), Fraction(1))]
    for faces, share in queue:
        try:
            counted[rule(GivenDice(faces))] += share
        except MoreDice as more:
            if len(faces) == most_dice:
                unfinished += share
            else:
                queue += (((*faces, n + 1), share / more.sides) for n in range(more.sides))
    return counted, unfinished


def test_a_random_character_is_legal_and_survives_its_file(game_id):
    game = playable(game_id)
    for seed in range(20):
        character = character_files.new_character(game, {}, seed=seed)
        assert not list(character.problems(game.book))
        raw = msgspec.json.encode(character_files.to_file(game, character))
        assert character_files.from_file(raw)[1] == character


def test_the_game_credits_its_source_and_teaches_itself(game_id):
    book = playable(game_id).book
    words = sum(len(topic.note.split()) for topic in book.how_to_play)
    assert 60 < words < 500, "two minutes of reading"
    assert book.tagline
    assert Table(playable(game_id)).view("tv").actions == []


def test_the_recorded_playthrough_is_unchanged(game_id):
    recorded = playthrough(game_id)
    assert recorded
    assert rerun(Table(find_game(game_id), seed=1), recorded) == recorded
