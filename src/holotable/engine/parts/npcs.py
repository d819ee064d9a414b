"""The GM's cast: bringing characters on, hiding and revealing them, and handing them over."""

from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import CREW, FOES, Character, Figure
from holotable.engine.content import Rules
from holotable.engine.controls import (
    LONGEST_NAME,
    Choice,
    Number,
    Option,
    Text,
    Toggle,
    options,
)
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.pieces import EVERYONE, GM_ONLY, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene

C = TypeVar("C", bound=Character)

_MOST_AT_ONCE = 8
_UNSEEN = " (hidden)"


def bring_on(play: Play[Any], foe: C, *, hidden: bool = False) -> C:
    """Add an NPC made from a template. A hidden one gets no number, which would leave a gap."""
    template = foe.template or foe.name
    name = foe.name + _UNSEEN if hidden else _numbered(play, foe.name)
    return play.put(replace(foe, id="", owner="", name=name, template=template, hidden=hidden))


def reveal(play: Play[Any], character: C) -> C:
    """Bring a character into view if it is hidden, as attacking does. What follows is public."""
    if not character.hidden:
        return character
    name = character.name
    if name.endswith(_UNSEEN):
        name = _numbered(play, name.removesuffix(_UNSEEN))
    character = play.change(character, hidden=False, name=name)
    play.audience = EVERYONE
    play.tell(f"{name} appears!", tone="special")
    return character


def _numbered(play: Play[Any], name: str) -> str:
    taken = {figure.name for figure in play.all(Figure) if figure.known_to is EVERYONE}
    if not {name, f"{name} 1", f"{name} 2"} & taken:
        return name
    return next(each for number in count(2) if (each := f"{name} {number}") not in taken)


def _sides(scene: Scene[Rules], default: str) -> Choice:
    sides = dict.fromkeys([FOES, CREW, *(figure.side for figure in scene.all(Figure))])
    return Choice("side", "Side", options(sides), free=True, default=default, more=True)


class AddNpcs(Action[Seat], frozen=True):
    template: str = ""
    count: int = 1
    hidden: int = 0
    concealed: bool = True
    side: str = FOES

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        if not (foes := scene.game.foes(scene.rules)):
            return None
        cast = tuple(Option(foe.name, foe.name, foe.glance().subtitle) for foe in foes)
        secrecy = (
            Number("hidden", "Of them hidden", 0, self.count, hint="Players are told nothing."),
            Toggle("concealed", "Conceal their numbers", hint="Players then see no exact odds."),
        )
        controls = (
            Number("count", "How many", 1, _MOST_AT_ONCE),
            *(replace(control, more=scene.setup.solo) for control in secrecy),
            Choice("template", "Who", cast, more=bool(self.template)),
            _sides(scene, FOES),
        )
        return Offer(f"Add {self.template or 'NPCs'}", controls, unlisted=True)

    def preview(self, scene: Scene[Rules], seat: Seat) -> Preview:
        return Preview(sheet=scene.game.sheet(scene, self._foe(scene)))

    def play(self, play: Play[Rules], seat: Seat) -> None:
        foe = replace(self._foe(play), side=self.side, concealed=self.concealed)
        for hidden, number in ((False, self.count - self.hidden), (True, self.hidden)):
            if added := [bring_on(play, foe, hidden=hidden) for _ in range(number)]:
                play.tell(f"Enter {', '.join(each.name for each in added)}.", about=added)

    def _foe(self, scene: Scene[Rules]) -> Character:
        return next(foe for foe in scene.game.foes(scene.rules) if foe.name == self.template)


class Hide(Action[Character], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], npc: Character) -> Offer | None:
        pending = [each.prompt for each in scene.all(Decision) if npc.id in each.concerns]
        barred = f"Settle this first: {pending[0]}" if pending else ""
        return None if npc.owner or npc.hidden else Offer("Hide", barred=barred, group="GM")

    def play(self, play: Play[Rules], npc: Character) -> None:
        play.change(npc, hidden=True)
        play.tell(f"{npc.name} is hidden from the players.", to=GM_ONLY)


class Reveal(Action[Character], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], npc: Character) -> Offer | None:
        return Offer("Reveal", primary=True) if npc.hidden else None

    def play(self, play: Play[Rules], npc: Character) -> None:
        reveal(play, npc)


class Recast(Action[Character], frozen=True):
    """Rename a character, move it to another side, or hand it to another seat."""

    name: str = ""
    side: str = ""
    player: str = ""
    concealed: bool = False

    gm_only = True

    def offer(self, scene: Scene[Rules], who: Character) -> Offer:
        players = (Option("", "Nobody: an NPC"), *options(scene.all(Seat)))
        controls = (
            Text("name", "Name", 2 * LONGEST_NAME, required=True, default=who.name),
            Choice("player", "Played by", players, default=who.owner),
            replace(_sides(scene, who.side), more=False),
            Toggle("concealed", "Conceal its numbers, if an NPC", default=who.concealed),
        )
        return Offer("Rename or reassign", controls, group="GM")

    def play(self, play: Play[Rules], who: Character) -> None:
        name = self.name
        if self.player:
            renamed, who = name != who.name, reveal(play, who)
            name = name if renamed else who.name
        concealed = self.concealed and not self.player
        play.change(who, name=name, side=self.side, owner=self.player, concealed=concealed)
        player = play.get(Seat, self.player)
        now = f"{who.name} is now {name}," if name != who.name else f"{who.name} is"
        play.tell(f"{now} with the {self.side}{f', played by {player.name}' if player else ''}.")


class Copy(Action[Character], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], who: Character) -> Offer:
        return Offer("Copy as a hidden NPC", group="GM")

    def play(self, play: Play[Rules], who: Character) -> None:
        name = who.template or who.name
        double = replace(who, name=name, side=FOES, at="", concealed=True)
        play.tell(f"Enter {bring_on(play, double, hidden=True).name}.", to=GM_ONLY)


class Dismiss(Action[Character], frozen=True):
    def offer(self, scene: Scene[Rules], who: Character) -> Offer | None:
        if not scene.seat.is_gm and who.owner != scene.seat.id:
            return None
        return Offer("Remove from the table", group="GM" if scene.seat.is_gm else "Characters")

    def play(self, play: Play[Rules], who: Character) -> None:
        play.remove(who)
        play.tell(f"{who.name} leaves the story.")


def cast(scene: Scene[Rules]) -> Sheet | None:
    if not scene.seat.is_gm or not (foes := scene.game.foes(scene.rules)):
        return None
    groups: dict[str, list[Row]] = {}
    for foe in foes:
        row = Row(foe.name, note=foe.glance().subtitle, tap=AddNpcs.tap(template=foe.name))
        groups.setdefault(foe.shape, []).append(row)
    sections = (
        Section("" if shape == "person" else shape.title(), tuple(rows), folded=shape != "person")
        for shape, rows in groups.items()
    )
    return Sheet("Add NPCs", "Tap one to bring it on", tuple(sections))


NPCS = Part(actions=(AddNpcs, Reveal, Hide, Recast, Copy, Dismiss), panels=(cast,))
