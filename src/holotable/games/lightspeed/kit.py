"""What someone's gear and powers add to their skills, their attacks and their protection."""

from msgspec.structs import replace

from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.listings import CHARACTERISTICS, Asset, Gear, Power
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.damage import Harm, Layers, melee_dc
from holotable.games.lightspeed.rules.terms import Term, Terms

UNARMED = Asset(name="Punch or kick", skill="Hand-to-Hand")
FEAT_OF_STRENGTH = "Feat of Strength"


def gear(book: Book, person: Person) -> list[Gear]:
    """What they carry, less anything whose pack has left the table."""
    return [book.gear_named[name] for name in person.gear if name in book.gear_named]


def powers(book: Book, person: Person) -> list[Power]:
    return [book.power_named[name] for name in person.powers if name in book.power_named]


def assets(book: Book, person: Person) -> list[Asset]:
    return [*gear(book, person), *powers(book, person)]


def weapons(book: Book, person: Person) -> list[Asset]:
    """The likeliest choice first: guns, then close weapons, then what is used up, then fists."""
    armed = (asset for asset in assets(book, person) if asset.dc)
    ranked = sorted(armed, key=lambda it: (it.expended, not it.ranged, it.stun_only, -it.dc))
    return [*ranked, UNARMED]


def suit(book: Book, person: Person) -> Gear | None:
    """Powered Armor, while it has SDP left (LS-37)."""
    return next((it for it in gear(book, person) if it.sdp > person.suit_damage), None)


def screen(book: Book, person: Person) -> Gear | None:
    """The best force screen that still works: only one counts at a time (LS-35)."""
    working = (
        it
        for it in gear(book, person)
        if it.screen and person.gear[it.name] > person.burnt_out.get(it.name, 0)
    )
    return max(working, key=lambda it: it.screen, default=None)


def strength(book: Book, person: Person) -> int:
    """Physical, for lifting and damage."""
    return max(person.physical, worn.physical if (worn := suit(book, person)) else 0)


def pace(book: Book, person: Person) -> int:
    """Move, in metres."""
    return max(person.move, worn.move if (worn := suit(book, person)) else 0)


def weapon_range(book: Book, person: Person, weapon: Asset) -> int:
    return 2 * strength(book, person) if weapon.thrown else weapon.range


def missing_kit(book: Book, person: Person, skill: str) -> str:
    """The rule that stops a roll for want of its kit, if one does (LS-39)."""
    kits = [it.name for it in book.gear if skill in it.needed_for]
    if not kits or any(name in person.gear for name in kits):
        return ""
    return f"{skill} needs a {kits[0]}. Buy one, or ask the GM to waive it."


def skill_terms(book: Book, person: Person, skill: str, characteristic: str = "") -> Terms:
    """Characteristic, skill and the best bonus. A bare characteristic may stand for the skill."""
    if skill.lower() in CHARACTERISTICS:
        return (Term(skill.title(), person.level(skill)),)
    listed = book.skill_named.get(skill)
    characteristic = characteristic or (listed.characteristic if listed else "mental")
    lifting = skill == FEAT_OF_STRENGTH and characteristic == "physical"
    level = strength(book, person) if lifting else person.level(characteristic)
    helps = [Term(it.name, it.bonus) for it in gear(book, person) if skill in it.boosts]
    return (
        Term(characteristic.title(), level),
        Term(skill, person.skills.get(skill, 0)),
        *sorted(helps, key=lambda term: term.amount)[-1:],
        *(Term(it.name, it.bonus) for it in powers(book, person) if skill in it.boosts),
    )


def harm_of(book: Book, person: Person, weapon: Asset, stun: bool = False) -> Harm:
    if weapon is UNARMED:
        lethal = any(power.lethal_blows for power in powers(book, person))
        return Harm(strength(book, person), stunning=not lethal, unarmed=True)
    dc = weapon.dc if weapon.ranged else melee_dc(weapon.dc, weapon.minimum, strength(book, person))
    set_to_stun = stun and weapon.stun_setting
    stunning = set_to_stun or weapon.stun_only
    return Harm(
        max(dc, 0) * (2 if set_to_stun else 1),
        stunning=stunning,
        stunner=stunning and not weapon.thrown,
        piercing=weapon.piercing,
        area=weapon.radius > 0,
    )


def layers_of(book: Book, person: Person) -> Layers:
    worn, field = suit(book, person), screen(book, person)
    plain = (it.kd for it in assets(book, person) if not (isinstance(it, Gear) and it.sdp))
    armor = max(plain, default=0)
    return Layers(
        defense=person.defense,
        armor=max(armor, worn.kd if worn else 0),
        screen=field.screen if field else 0,
        screen_stunners_only=bool(field and field.stunners_only),
        suit_sdp=worn.sdp - person.suit_damage if worn else 0,
        armor_without_suit=armor,
        unstoppable=any(power.unstoppable for power in powers(book, person)),
    )


def worn_down(book: Book, person: Person, before: Layers, after: Layers) -> Person:
    """With the screen and suit as a hit has left them."""
    burnt_out = person.burnt_out
    if after.screen < before.screen and (field := screen(book, person)):
        burnt_out = burnt_out | {field.name: burnt_out.get(field.name, 0) + 1}
    suit_damage = person.suit_damage + before.suit_sdp - after.suit_sdp
    return replace(person, burnt_out=burnt_out, suit_damage=suit_damage)
