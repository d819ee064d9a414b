"""The GM's people: ready-made, edited, or built from nothing. No limits apply (page 35)."""

from collections.abc import Sequence

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, Subject
from holotable.engine.characters import FOES, Character
from holotable.engine.controls import (
    LONGEST_NAME,
    Control,
    Number,
    Picks,
    Points,
    Text,
    Toggle,
    options,
)
from holotable.engine.game import Part
from holotable.engine.parts.npcs import bring_on
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.listings import CHARACTERISTICS, StatBlock
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.powers import Possess, ReadMind, SpotCloak
from holotable.games.lightspeed.rules.damage import Harm, damage_roll
from holotable.games.lightspeed.scenery import Scenery, ready_scenery, scenery_sheet
from holotable.games.lightspeed.wounds import deal

_ORDINARY = Person(name="", mental=3, combat=3, physical=3, move=3, side=FOES, concealed=True)


def from_block(block: StatBlock) -> Person:
    return Person(
        name=block.singular or block.name,
        side=FOES,
        alien=block.alien,
        mental=block.mental,
        combat=block.combat,
        physical=block.physical,
        move=block.move,
        extra_hits=0 if block.hits is None else block.hits - 5 * block.physical,
        extra_defense=0 if block.defense is None else block.defense - 2 * block.physical,
        skills=block.skills,
        gear=dict.fromkeys(block.gear, 1),
        powers=block.powers,
    )


def foes(book: Book) -> list[Character]:
    return [*map(from_block, book.people), *ready_scenery(book)]


class _Design(Action[Subject], frozen=True):
    """A whole stat block as a form."""

    mental: int = 3
    combat: int = 3
    physical: int = 3
    move: int = 3
    hits: int = 0
    defense: int = 0
    alien: bool = False
    skills: dict[str, int] = {}
    gear: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()

    gm_only = True

    def controls(self, book: Book, start: Person) -> Sequence[Control]:
        hits = 5 * self.physical + start.extra_hits
        defense = 2 * self.physical + start.extra_defense
        skills = {name: level for name, level in start.skills.items() if name in book.skill_named}
        carried = [it.name for it in kit.gear(book, start)]
        powers = [it.name for it in kit.powers(book, start)]
        return (
            *(
                Number(name, name.title(), 0, 99, default=start.level(name), step="Numbers")
                for name in CHARACTERISTICS
            ),
            Number("hits", "Hits", 1, 9_999, default=max(1, hits), step="Numbers"),
            Number("defense", "Defense", 0, 999, default=max(0, defense), step="Numbers"),
            Toggle("alien", "Not human", default=start.alien, step="Numbers"),
            Points(
                "skills",
                "Skills",
                book.every_skill,
                None,
                "levels",
                default=skills,
                step="Skills",
            ),
            Picks("gear", "Gear", book.gear_options, default=carried, step="Gear"),
            Picks("powers", "Powers", options(book.powers), default=powers, step="Powers"),
        )

    def applied(self, start: Person) -> Person:
        return replace(
            start,
            mental=self.mental,
            combat=self.combat,
            physical=self.physical,
            move=self.move,
            extra_hits=self.hits - 5 * self.physical,
            extra_defense=self.defense - 2 * self.physical,
            alien=self.alien,
            skills=self.skills,
            gear={name: start.gear.get(name, 1) for name in self.gear},
            powers=self.powers,
        )


class BuildNpc(_Design[Seat], frozen=True):
    name: str = ""
    hidden: bool = False

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer:
        controls = (
            Text("name", "Name", LONGEST_NAME, required=True, step="Numbers"),
            Toggle("hidden", "Hidden from the players", step="Numbers"),
            *self.controls(scene.rules, _ORDINARY),
        )
        return Offer("Build an NPC", controls, group="Characters")

    def preview(self, scene: Scene[Book], seat: Seat) -> Preview:
        return Preview(sheet=scene.game.sheet(scene, self._npc))

    def play(self, play: Play[Book], seat: Seat) -> None:
        npc = bring_on(play, self._npc, hidden=self.hidden)
        play.tell(f"{npc.name} appears.", about=[npc])

    @property
    def _npc(self) -> Person:
        return replace(self.applied(_ORDINARY), name=self.name)


class EditNpc(_Design[Person], frozen=True):
    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        return Offer("Edit the stat block", self.controls(scene.rules, person), group="GM")

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        return Preview(sheet=scene.game.sheet(scene, self.applied(person)))

    def play(self, play: Play[Book], person: Person) -> None:
        play.put(self.applied(person))
        play.tell(f"{play.seat.name} edits {person.name}’s stat block.", numbers_of=[person])


class Damage(Action[Character], frozen=True):
    """For whatever no attack covers: a stray grenade, a crash, a collapsing roof."""

    dc: int = 5
    points: int = 0
    stunning: bool = False
    past_armor: bool = False

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], victim: Character) -> Offer | None:
        controls = (
            Number("dc", "DC", 0, 99),
            Toggle("stunning", "Stunning"),
            Toggle("past_armor", "Ignores armor"),
            Number("points", "Points, on top of the dice", 0, 999_999, more=True),
        )
        offer = Offer("Deal damage", controls, group="Hazards")
        return offer if isinstance(victim, Person | Scenery) else None

    def play(self, play: Play[Book], victim: Character) -> None:
        harm = Harm(self.dc, self.points, stunning=self.stunning)
        points = damage_roll(play.dice, harm)
        play.tell(f"{victim.name} is dealt {points:,} damage.", dice=play.thrown())
        deal(play, victim.id, points, harm, clean=self.past_armor)


CAST = Part(
    pieces=(Person, Scenery),
    actions=(BuildNpc, EditNpc, Damage, ReadMind, Possess, SpotCloak),
    sheets={Scenery: scenery_sheet},
    foes=foes,
)
