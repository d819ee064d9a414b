"""The alien powers that take rolls of their own: Telepathy, Mind Control and the Cloak Suit."""

from bisect import bisect_left

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, options
from holotable.engine.parts.npcs import reveal
from holotable.engine.pieces import GM_ONLY
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.defence import TEN
from holotable.games.lightspeed.combat.holds import grip, hold_by
from holotable.games.lightspeed.combat.turns import barred, others, spend_action
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import attempt, in_private, vie
from holotable.games.lightspeed.rules.terms import Term, counting, total

_DEPTHS = ("nothing", "surface thoughts", "hidden thoughts", "memories", "the subconscious")


def _mental_defense(book: Book, person: Person) -> int:
    return sum(power.mental_defense for power in kit.powers(book, person))


def _telepathy(book: Book, person: Person) -> int:
    return max((power.telepathy_dc for power in kit.powers(book, person)), default=0)


def _burrowing(book: Book, person: Person) -> int:
    return max((power.burrow_phases for power in kit.powers(book, person)), default=0)


def _cloak(book: Book, person: Person) -> int:
    return max((gear.cloak_dv for gear in kit.gear(book, person)), default=0)


class ReadMind(Action[Person], frozen=True):
    """Only the reader knows that it happened (LS-77)."""

    target: str = ""

    rolls = True

    def offer(self, scene: Scene[Book], reader: Person) -> Offer | None:
        if not _telepathy(scene.rules, reader) or not (minds := others(scene, reader)):
            return None
        target = Choice("target", "Whose", options(minds))
        rule = barred(scene, reader, hands=False)
        return Offer("Read a mind", (target,), barred=rule, group="Powers")

    def play(self, play: Play[Book], reader: Person) -> None:
        book, target = play.rules, play.need(Person, self.target)
        spend_action(play, reader)
        play.audience = in_private(play, reader)
        dv = total((*kit.skill_terms(book, target, "Concentration"), TEN))
        terms = kit.skill_terms(book, reader, "Telepathy")
        if attempt(play, reader, f"probes {target.name}’s mind", terms, dv, against=target):
            rolled = play.table_dice.total(_telepathy(book, reader), 6, "depth")
            depth = rolled - target.level("Concentration") - _mental_defense(book, target)
            found = _DEPTHS[bisect_left((0, 10, 20, 30), depth)]
            news = f"{reader.name} reaches {found}. The GM says what is there."
            play.tell(news, dice=play.thrown())


class Possess(Action[Person], frozen=True):
    """A contest a Phase to burrow in, then one of wills. Losing the grip starts it over (LS-78)."""

    rolls = True

    def offer(self, scene: Scene[Book], worm: Person) -> Offer | None:
        if not _burrowing(scene.rules, worm) or not (hold := hold_by(scene, worm)) or hold.weapon:
            return None
        return Offer("Burrow and take control", barred=barred(scene, worm), primary=True)

    def play(self, play: Play[Book], worm: Person) -> None:
        spend_action(play, worm)
        if not (hold := hold_by(play, worm)):
            return
        book, host = play.rules, play.need(Person, hold.held)
        needed = _burrowing(book, worm)
        if hold.burrowed < needed:
            ours = kit.skill_terms(book, worm, "Hand-to-Hand")
            if vie(play, worm, f"burrows into {host.name}", ours, host, grip(book, host)):
                hold = play.change(hold, burrowed=hold.burrowed + 1)
                play.tell(f"That is {hold.burrowed} of {needed}.", style="step", numbers_of=[worm])
            else:
                play.remove(hold)
                play.tell(f"{host.name} tears {worm.name} loose.")
            return
        shield = counting(Term("Mental Defense", _mental_defense(book, host)))
        will = (*kit.skill_terms(book, host, "Concentration"), *shield)
        ours = kit.skill_terms(book, worm, "Mind Control")
        if vie(play, worm, f"fights for {host.name}’s mind", ours, host, will):
            play.remove(hold)
            news = f"{worm.name} controls {host.name}, with all their skills and memories."
            play.tell(news, tone="special", about=[host])


class SpotCloak(Action[Person], frozen=True):
    """Every player's character looks, behind the screen. One success reveals the wearer (LS-79)."""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], wearer: Person) -> Offer | None:
        cloaked = wearer.hidden and _cloak(scene.rules, wearer)
        return Offer("Let the players spot the cloak", group="Powers") if cloaked else None

    def play(self, play: Play[Book], wearer: Person) -> None:
        play.tell(f"Does anyone notice {wearer.name}?", to=GM_ONLY)
        dv = _cloak(play.rules, wearer)
        for watcher in [each for each in play.all(Person) if each.owner and not each.down]:
            perception = kit.skill_terms(play.rules, watcher, "Perception")
            if attempt(play, watcher, "looks", perception, dv):
                play.tell(f"{watcher.name} has spotted {reveal(play, wearer).name}.")
                return
