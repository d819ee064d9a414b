"""Getting aboard a craft, taking a post, and getting out again."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Option
from holotable.engine.game import Part
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.turns import Fight, fight_of
from holotable.engine.pieces import EVERYONE, Pieces
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import Ranger
from holotable.games.lightspeed.combat.holds import grappling
from holotable.games.lightspeed.combat.turns import adopt, barred, spend_action, this_turn, unable
from holotable.games.lightspeed.craft.crew import too_bulky
from holotable.games.lightspeed.craft.hangar import peacekeeper
from holotable.games.lightspeed.craft.listings import Craft
from holotable.games.lightspeed.craft.vessels import (
    AI,
    WORKING_POSTS,
    Post,
    Sighting,
    Station,
    Vessel,
    sighting,
    sightings,
)
from holotable.games.lightspeed.people import Person

_OWN_FIGHTER = "Peacekeeper"
_SINGLE: tuple[Post, ...] = ("pilot", "shields")
_TAKING: dict[Post, str] = {
    "pilot": "takes the controls of",
    "gunner": "takes a gun aboard",
    "shields": "works the shields of",
    "passenger": "rides in",
    "leaning out": "leans out of",
}
_POSTS: dict[Post, str] = {
    "pilot": "Flies, and fires forward",
    "gunner": "Fires turrets",
    "shields": "Raises shields, and sets their DV",
    "passenger": "Rides inside",
    "leaning out": "Fights as if on foot",
}


def ride_of(table: Pieces, person: Person) -> Vessel | None:
    return next((it for it in table.all(Vessel) if it.carries(person)), None)


def issued_to(table: Pieces, person: Person) -> Vessel | None:
    return next((it for it in table.all(Vessel) if it.issued and it.keeper == person.id), None)


def has_fighter(table: Pieces, person: Person) -> bool:
    """Whether this is a Ranger with a Peacekeeper that is fit to fly, and not flying."""
    fighter = issued_to(table, person)
    return isinstance(person, Ranger) and not (fighter and (fighter.down or fighter.crew))


def acquire(play: Play[Book], keeper: Person, craft: Craft, name: str = "") -> Vessel:
    """Put an empty craft of this person's on the table."""
    name = f"{keeper.name.partition(' ')[0]}’s {name or craft.name}"
    taken = {each.name for each in play.all(Vessel) if not each.hidden}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    vessel = Vessel(
        name=next(each for each in names if each not in taken),
        side=keeper.side,
        template=craft.name,
        craft=craft,
        keeper=keeper.id,
        hidden=keeper.hidden,
        concealed=keeper.concealed,
        evasion="ask",
    )
    return play.put(vessel)


def _fighter(play: Play[Book], ranger: Person) -> Vessel:
    if fighter := issued_to(play, ranger):
        return fighter
    fighter = acquire(play, ranger, peacekeeper(play.rules, ranger.mods), _OWN_FIGHTER)
    return play.change(fighter, issued=True)


def take_off(play: Play[Book], ranger: Person) -> Vessel:
    fighter = _fighter(play, ranger)
    rule = too_bulky(play.rules, fighter.shape, ranger, "pilot")
    play.require(not rule, rule)
    return _seat(play, fighter, ranger, "pilot")


def _seat(play: Play[Book], vessel: Vessel, person: Person, post: Post) -> Vessel:
    """A person takes a post over from the AI or a nameless hand, or else shares it."""
    _unseat(play, person)
    crew = list(play.need(Vessel, vessel.id).crew)
    holders = (it for it in crew if it.post == post and (post in _SINGLE or not it.is_person))
    if holder := next(holders, None):
        crew.remove(holder)
        if holder.is_person:
            crew.append(Station(holder.who, "passenger"))
    if person.owner:
        vessel = play.change(reveal(play, vessel), concealed=False, side=person.side, evasion="ask")
    if vessel.open_to is EVERYONE and post in WORKING_POSTS:
        play.change(reveal(play, person), concealed=False)
    stations = sorted((*crew, Station(person.id, post)), key=lambda it: list(_POSTS).index(it.post))
    play.change(vessel, crew=tuple(stations))
    muster(play)
    return play.need(Vessel, vessel.id)


def _unseat(play: Play[Book], person: Person) -> None:
    if ride := ride_of(play, person):
        play.change(ride, crew=tuple(each for each in ride.crew if each.who != person.id))


def muster(play: Play[Book]) -> None:
    """Keep each craft in step with its crew: who plays it, who has acted, and who is inside."""
    inside = set()
    for vessel in play.all(Vessel):
        people = {each.who: play.get(Person, each.who) for each in vessel.crew}
        played = [it.owner for it in people.values() if it and it.owner]
        keeper = play.get(Person, vessel.keeper)
        kept = replace(vessel, seats=tuple(dict.fromkeys(played)))
        owner = played[0] if played else keeper and keeper.owner
        if owner:
            kept = replace(kept, owner=owner, hidden=False, concealed=False)
        if kept.open_to is EVERYONE:
            # Its DV would give away the numbers of a concealed pilot.
            secret = {who for who, it in people.items() if it and it.open_to is not EVERYONE}
            idled = (
                Station(it.who, "passenger")
                if it.who in secret and it.post in WORKING_POSTS
                else it
                for it in kept.crew
            )
            kept = replace(kept, crew=tuple(idled))
        busy = (it.id for it in people.values() if it and it.aboard and this_turn(play, it).acted)
        if acted := [who for who in busy if who not in kept.moment.acted]:
            kept = replace(kept, moment=replace(kept.moment, acted=(*kept.moment.acted, *acted)))
        if kept != vessel:
            play.put(kept)
        inside |= {each.who for each in kept.crew if each.post != "leaning out"}
    for person in play.all(Person):
        if person.aboard != (person.id in inside):
            play.change(person, aboard=person.id in inside, at="")


def _posts(scene: Scene[Book], vessel: Sighting, person: Person) -> Choice:
    """Of a concealed craft, any post may turn out to be there."""
    needless: dict[Post, bool] = {"leaning out": vessel.shape != "grav"}
    bars = {post: too_bulky(scene.rules, vessel.shape, person, post) for post in _POSTS}
    if isinstance(vessel, Vessel):
        craft = vessel.craft
        needless["gunner"] = not craft.turret and all(weapon.flown for weapon in craft.weapons)
        needless["shields"] = not craft.shields
        for each in vessel.crew:
            if each.is_person and each.who != person.id and each.post in _SINGLE:
                bars[each.post] = "Someone else has that post. Take another."
    choices = tuple(
        Option(post, post.capitalize(), note, barred=bars[post])
        for post, note in _POSTS.items()
        if not needless.get(post)
    )
    usual = next(it.value for it in choices if not it.barred)
    return Choice("post", "Post", choices, default=usual)


def _mid_phase(vessel: Vessel | None) -> str:
    busy = vessel and not vessel.down and (vessel.moment.jockeyed or vessel.moment.volleys)
    return "Change posts at the start of a Phase, before the craft rolls or fires." if busy else ""


def _stuck(scene: Scene[Book], person: Person) -> str:
    """In a fight on foot, boarding is an action. Out of one, the GM can move anybody."""
    if grappling(scene, person):
        return f"{person.name} is in a grab, and cannot move."
    if not person.aboard and fight_of(scene, Fight, person):
        return barred(scene, person, hands=False)
    return "" if scene.seat.is_gm else unable(scene, person, hands=False)


class Board(Action[Person], frozen=True):
    """Also changes post. `craft` is a craft on the table, or one of the person's own by name."""

    craft: str = ""
    post: Post = "pilot"

    def _parked(self, scene: Scene[Book], person: Person) -> dict[str, Craft]:
        """What they own that is not on the table yet."""
        out = {it.template for it in scene.all(Vessel) if it.keeper == person.id}
        bought = {it.name: it for it in scene.rules.craft if it.name in person.gear}
        parked = {name: craft for name, craft in bought.items() if name not in out}
        if isinstance(person, Ranger) and not issued_to(scene, person):
            parked[_OWN_FIGHTER] = peacekeeper(scene.rules, person.mods)
        return parked

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        ride, parked = ride_of(scene, person), self._parked(scene, person)
        near = [it for it in sightings(scene) if _boardable(scene, it, person)]
        choices = (
            *(Option(it.id, it.name, barred=_full(scene, it, person)) for it in near),
            *(Option(name, f"Own {name}") for name in parked),
        )
        if not choices:
            return None
        usual = ride.id if ride in near and ride else choices[0].value
        controls = [Choice("craft", "Craft", choices, default=usual)]
        craft = parked.get(self.craft)
        vessel = Vessel(name="", craft=craft) if craft else sighting(scene, self.craft)
        if vessel:
            controls.append(_posts(scene, vessel, person))
        label = "Change post or craft" if ride else "Board a craft"
        rule = _mid_phase(ride) or _stuck(scene, person)
        return Offer(label, controls, barred=rule, group="Craft")

    def play(self, play: Play[Book], person: Person) -> None:
        if self.craft == _OWN_FIGHTER:
            vessel = _fighter(play, person)
        else:
            parked = self._parked(play, person).get(self.craft)
            vessel = acquire(play, person, parked) if parked else play.need(Vessel, self.craft)
        rule = _full(play, vessel, person)
        play.require(not rule, rule)
        if not person.aboard and fight_of(play, Fight, person):
            spend_action(play, person)
        vessel = _seat(play, vessel, person, self.post)
        person = adopt(play, person, bystander=False)
        play.tell(f"{person.name} {_TAKING[self.post]} {vessel.name}.", about=[vessel, person])


def _boardable(scene: Scene[Book], vessel: Sighting, person: Person) -> bool:
    empty = isinstance(vessel, Vessel) and not vessel.crew
    return not vessel.down and (scene.seat.is_gm or vessel.side == person.side or empty)


def _full(table: Pieces, vessel: Sighting, person: Person) -> str:
    """A stowaway takes up no room that anyone knows of."""
    if not isinstance(vessel, Vessel):
        return ""
    room = vessel.craft.crew + vessel.craft.passengers
    riders = (table.get(Figure, each.who) for each in vessel.crew if each.who != person.id)
    aboard = sum(bool(it and it.known_to is EVERYONE) for it in riders)
    return f"{vessel.name} is full: it carries {room}." if aboard >= room else ""


class Disembark(Action[Person], frozen=True):
    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        ride = ride_of(scene, person)
        if ride is None:
            return None
        rule = _mid_phase(ride) or _stuck(scene, person)
        return Offer(f"Leave {ride.name}", barred=rule, group="Craft")

    def play(self, play: Play[Book], person: Person) -> None:
        ride = ride_of(play, person)
        _unseat(play, person)
        muster(play)
        adopt(play, person, bystander=False)
        if ride:
            play.tell(f"{person.name} leaves {ride.name}.", about=[ride])


class PostAi(Action[Vessel], frozen=True):
    post: Post = "shields"

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not vessel.craft.ai or vessel.down:
            return None
        held = {it.post for it in vessel.crew if it.who != AI and it.post != "gunner"}
        posts = (
            Option(post, post.capitalize(), barred="Someone has that post." if post in held else "")
            for post in WORKING_POSTS
        )
        choices = (*posts, Option("passenger", "No post"))
        hint = "At a post, the AI has an action of its own each Phase."
        choice = Choice("post", "The AI’s post", choices)
        return Offer("Give the AI a post", (choice,), hint, _mid_phase(vessel), "Craft")

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        crew = [it for it in vessel.crew if it.who != AI]
        if self.post == "passenger":
            news = "stands down"
        else:
            crew.append(Station(AI, self.post))
            news = f"takes the {self.post} post"
        play.change(vessel, crew=tuple(crew))
        play.tell(f"The AI of {vessel.name} {news}.", numbers_of=[vessel])


BOARDING = Part(actions=(Board, Disembark, PostAi), upkeep=(muster,))
