"""Walking a lifepath: the four choices that make a character, and the careers that follow."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed, look_up
from holotable.engine.controls import Choice, Control, Option, Picks, options
from holotable.engine.game import Part
from holotable.engine.parts.building import Build
from holotable.engine.parts.rolls import changed_numbers, draw, played_by_another
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lifepath.book import STATS, Book, Stage, Stat
from holotable.games.lifepath.heroes import Hero, newcomer
from holotable.games.lifepath.rules import stat_options

# Enough to find a psionic lifepath for the powers that were asked for, if there is one.
_MOST_TRIES = 500


def _stage_choice(name: str, stages: Iterable[Stage], step: str = "") -> Choice:
    def option(stage: Stage) -> Option:
        points = [f"{stat.title()} +{amount}" for stat, amount in stage.points.items()]
        if stage.free_points:
            points.append(f"+1 to any {stage.free_points} stats")
        note = f"{', '.join(points)}. {stage.note}".strip(". ")
        return Option(stage.name, stage.name, f"{note}.")

    return Choice(name, name.title(), tuple(map(option, stages)), step=step)


class NewHero(Build, frozen=True):
    trait: str = ""
    ancestry: str = ""
    spread: tuple[Stat, ...] = ()
    upbringing: str = ""
    career: str = ""
    powers: tuple[str, ...] = ()

    def controls(self, book: Book) -> Sequence[Control]:
        hero = self._powerless(book)
        free = hero.ancestry.free_points
        spread = Picks(
            "spread",
            "Stats to raise",
            stat_options(),
            least=free,
            most=free,
            hint=f"Choose {free}. Each gains 1.",
            rule=f"{hero.ancestry.name} raises {free} different stats (LP-4).",
            step="Ancestry",
        )
        undecided = not all((self.trait, self.ancestry, self.upbringing, self.career))
        powers = hero.power_picks(self.powers, book, "Powers")
        return (
            _stage_choice("trait", book.traits, "Trait"),
            _stage_choice("ancestry", book.ancestries, "Ancestry"),
            *([spread] if free or not self.ancestry else []),
            _stage_choice("upbringing", book.upbringings, "Upbringing"),
            _stage_choice("career", book.careers, "Career"),
            *([powers] if hero.open_slots or undecided else []),
        )

    def at_random(self, dice: Dice, book: Book) -> Self:
        for _ in range(_MOST_TRIES):
            draft = self._with_path(dice, book)
            if (slots := draft._powerless(book).open_slots) >= len(self.powers):
                break
        basic = (power.name for power in book.powers if power.level == 1 and not power.parent)
        return replace(draft, powers=self.powers or draw(dice, basic, slots))

    def character(self, book: Book) -> Hero:
        return self._powerless(book).knowing(self.powers, book)

    def _with_path(self, dice: Dice, book: Book) -> Self:
        fitting = [each for each in book.ancestries if each.free_points or not self.spread]
        ancestry = listed(book.ancestries, self.ancestry) or dice.pick(fitting or book.ancestries)
        return replace(
            self,
            trait=self.trait or dice.pick(book.traits).name,
            ancestry=ancestry.name,
            spread=self.spread or draw(dice, STATS, ancestry.free_points),
            upbringing=self.upbringing or dice.pick(book.upbringings).name,
            career=self.career or dice.pick(book.careers).name,
        )

    def _powerless(self, book: Book) -> Hero:
        path = [
            listed(stages, name) or Stage(name="…")
            for stages, name in (
                (book.traits, self.trait),
                (book.ancestries, self.ancestry),
                (book.upbringings, self.upbringing),
                (book.careers, self.career),
            )
        ]
        return newcomer(self.name, path, self.spread if path[1].free_points else (), book)


class GrantLevel(Action[Seat], frozen=True):
    heroes: tuple[str, ...] = ()

    gm_only = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        heroes = [hero for hero in scene.all(Hero) if played_by_another(scene, hero)]
        who = Picks("heroes", "Who", options(heroes), least=1, default=[each.id for each in heroes])
        hint = "Each player then picks a career."
        return Offer("Grant a level", (who,), hint, group="Rewards") if heroes else None

    def play(self, play: Play[Book], seat: Seat) -> None:
        for hero in (play.need(Hero, each) for each in self.heroes):
            play.change(hero, levels_due=hero.levels_due + 1)
            play.tell(f"{hero.name} has earned a level.", tone="great", about=[hero])


class LevelUp(Action[Hero], frozen=True):
    career: str = ""
    headline: str = ""
    powers: tuple[str, ...] = ()

    def offer(self, scene: Scene[Book], hero: Hero) -> Offer:
        book = scene.rules
        controls: list[Control] = [_stage_choice("career", book.careers)]
        if self.career:
            after = hero.after(look_up(book.careers, self.career), book)
            if after.open_slots:
                controls.append(after.power_picks(self.powers, book))
            controls.append(_headline_choice(after))
        allowed = hero.levels_due or scene.seat.is_gm
        return Offer(
            "Level up",
            controls,
            hint="A new career brings its points and its ability; an old one, its points again.",
            barred="" if allowed else "A character levels up when the referee says so (LP-45).",
            group="Characters",
            primary=hero.levels_due > 0,
        )

    def preview(self, scene: Scene[Book], hero: Hero) -> Preview:
        return Preview(sheet=scene.game.sheet(scene, self._levelled(hero, scene.rules)))

    def play(self, play: Play[Book], hero: Hero) -> None:
        after = play.put(self._levelled(hero, play.rules))
        step = "stays in" if listed(hero.careers, self.career) else "takes up"
        play.tell(f"{hero.name} {step} the {self.career} career.", tone="great")
        # Life rises with its maximum, so once is enough.
        gains = changed_numbers(replace(hero, life=after.life), after)
        summary = ", ".join((*gains, *(f"learns {power}" for power in self.powers)))
        play.tell(f"Level {after.level}: {summary}.", style="step", numbers_of=[hero])

    def _levelled(self, hero: Hero, book: Book) -> Hero:
        after = hero.after(look_up(book.careers, self.career), book).knowing(self.powers, book)
        return replace(after, headline=self.headline, levels_due=max(0, hero.levels_due - 1))


def _headline_choice(hero: Hero) -> Choice:
    careers = options(dict.fromkeys(career.name for career in hero.careers))
    return Choice("headline", "Career in your title", careers, default=hero.headline)


class Retitle(Action[Hero], frozen=True):
    headline: str = ""

    def offer(self, scene: Scene[Book], hero: Hero) -> Offer | None:
        choice = _headline_choice(hero)
        return Offer("Change title", (choice,), group="Characters") if choice.options[1:] else None

    def play(self, play: Play[Book], hero: Hero) -> None:
        hero = play.change(hero, headline=self.headline)
        play.tell(f"{hero.name}: {hero.identity()}.", style="step", numbers_of=[hero])


class Learn(Action[Hero], frozen=True):
    powers: tuple[str, ...] = ()

    def offer(self, scene: Scene[Book], hero: Hero) -> Offer | None:
        if not hero.open_slots:
            return None
        picks = replace(hero.power_picks(self.powers, scene.rules), least=1)
        learnable = any(not option.barred for option in picks.options)
        return Offer("Learn powers", (picks,), group="Characters") if learnable else None

    def play(self, play: Play[Book], hero: Hero) -> None:
        play.put(hero.knowing(self.powers, play.rules))
        play.tell(f"{hero.name} learns {', '.join(self.powers)}.", numbers_of=[hero])


LEVELLING = Part(pieces=(Hero,), actions=(GrantLevel, LevelUp, Learn, Retitle))
