"""To and from Total Fuzion, which has three characteristics for each of ours (page 36)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Allowance, Number, Points
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.people import Person

SPLITS = {
    "physical": ("Strength", "Constitution", "Body"),
    "mental": ("Intelligence", "Presence", "Willpower"),
    "combat": ("Reflexes", "Dexterity", "Technique"),
}


class ToTotalFuzion(Action[Person], frozen=True):
    extras: dict[str, dict[str, int]] = {}

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not person.owner:
            return None
        controls = tuple(
            Points(
                name,
                name.title(),
                tuple(Allowance(part, high=3 * person.level(name)) for part in parts),
                3 * person.level(name),
                exact=True,
                default=dict.fromkeys(parts, person.level(name)),
                rule=f"The three add up to three times {name.title()}.",
            )
            for name, parts in SPLITS.items()
        )
        hint = "The result goes in the log. This sheet stays as it is."
        return Offer("Convert to Total Fuzion", controls, hint, group="Sheet")

    def play(self, play: Play[Book], person: Person) -> None:
        levels = (
            f"{part} {self.extras[name].get(part, 0)}" for name in SPLITS for part in SPLITS[name]
        )
        play.tell(
            f"{person.name} in Total Fuzion: {', '.join(levels)}, Move {person.move}. Skills are "
            "unchanged; work out the secondary characteristics from those rules."
        )


class FromTotalFuzion(Action[Person], frozen=True):
    """Each characteristic becomes the nearest whole mean of its three (LS-23)."""

    extras: dict[str, int] = {}

    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        controls = tuple(
            Number(part.lower(), part, 0, 99, default=person.level(name))
            for name, parts in SPLITS.items()
            for part in parts
        )
        return Offer("Set from Total Fuzion", controls, group="Sheet")

    def play(self, play: Play[Book], person: Person) -> None:
        levels = {
            name: round(sum(self.extras[part.lower()] for part in parts) / 3)
            for name, parts in SPLITS.items()
        }
        play.change(person, **levels)
        now = ", ".join(f"{name.title()} {level}" for name, level in levels.items())
        play.tell(f"{person.name} now has {now}.", numbers_of=[person])


FUZION = Part(actions=(ToTotalFuzion, FromTotalFuzion))
