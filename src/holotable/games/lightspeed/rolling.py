"""Making a task or a contest at the table, and showing its working."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from holotable.dice import Dice, Odds, chances
from holotable.engine.characters import Character
from holotable.engine.controls import Number
from holotable.engine.log import Die
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, narrowest
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview, Tone
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.rules.tasks import (
    NATURAL_BONUS,
    NATURAL_FAILURE,
    Task,
    action_dice,
    contest,
    task,
)
from holotable.games.lightspeed.rules.terms import Term, Terms, counting, spelled, total

OTHER_MODIFIER = Number("modifier", "Other modifier", -30, 30, more=True)

_CONTEST: dict[str, tuple[str, Tone]] = {
    "loss": ("Loses", "bad"),
    "tie": ("Tie", "mixed"),
    "win": ("Wins", "good"),
}


def modifier_terms(modifier: int) -> Terms:
    """What `OTHER_MODIFIER` adds to a roll's working."""
    return counting(Term("modifier", modifier))


def marked(faces: Iterable[Die]) -> tuple[Die, ...]:
    """An action roll's faces, with a natural 3 or 18 picked out."""
    faces = tuple(faces)
    if sum(die.face for die in faces[:3]) not in (NATURAL_FAILURE, NATURAL_BONUS):
        return faces
    return (*(Die(6, die.face, "special") for die in faces[:3]), *faces[3:])


def in_private(play: Play[Book], who: Character) -> Audience:
    """Just the GM and whoever plays them."""
    return narrowest(play.audience, (who.owner,) if who.owner else GM_ONLY)


@contextmanager
def in_public(play: Play[Book]) -> Iterator[None]:
    """For what everyone hears, however secret the action that led to it."""
    outer, play.audience = play.audience, EVERYONE
    yield
    play.audience = outer


def show_working(
    play: Play[Book], who: Character, terms: Terms, roll: Task, foe: Character | None = None
) -> None:
    """Working with no roll above it would betray a hidden `foe`."""
    working = spelled((Term("Dice", roll.total - total(terms)), *terms))
    natural = ". A natural 3 always fails" if roll.fumbled else ""
    play.tell(f"{working}{natural}.", style="step", about=[foe or who], numbers_of=[who])


def attempt(
    play: Play[Book],
    who: Character,
    deed: str,
    terms: Terms,
    dv: int,
    *,
    dice: Dice | None = None,
    against: Character | None = None,
) -> bool:
    """Roll a task and tell of it. The DV is as secret as the numbers of whoever it is `against`."""
    roll = task(dice or play.dice, total(terms), dv)
    play.tell(
        f"{who.name} {deed}: {roll.total} against DV {dv}.",
        dice=marked(play.thrown()),
        verdict="Success" if roll.succeeds else "Failure",
        tone="good" if roll.succeeds else "bad",
        numbers_of=[who, against or who],
        otherwise=f"{who.name} {deed}.",
        facts={"total": roll.total, "dv": dv, "success": roll.succeeds},
    )
    show_working(play, who, terms, roll, against)
    return roll.succeeds


def vie(
    play: Play[Book], who: Character, deed: str, terms: Terms, rival: Character, theirs: Terms
) -> bool:
    """Roll a contest and tell of it. Gives whether `who` won; a tie changes nothing (LS-5)."""
    result = contest(play.dice, total(terms), total(theirs))
    verdict, tone = _CONTEST[result.outcome]
    play.tell(
        f"{who.name} {deed}: {result.first.total} against {result.second.total}.",
        dice=marked(play.thrown()),
        verdict=verdict,
        tone=tone,
        numbers_of=[who, rival],
        otherwise=f"{who.name} {deed}.",
    )
    show_working(play, who, terms, result.first, rival)
    show_working(play, rival, theirs, result.second, who)
    return result.outcome == "win"


def task_preview(terms: Terms, dv: int) -> Preview:
    odds = chances(task, total(terms), dv).chance(lambda roll: roll.succeeds)
    return Preview((Bar.either(odds),), (f"{spelled(terms)}, plus 3d6, must beat {dv}.",))


def contest_preview(terms: Terms, theirs: Terms | None) -> Preview:
    """Exact odds, or where the rival's numbers are concealed, just the roller's own spread."""
    if theirs is None:
        return Preview((spread(terms),), (f"{spelled(terms)}, plus 3d6.",))
    odds = chances(contest, total(terms), total(theirs)).map(lambda result: str(result.outcome))
    return Preview((Bar.of(odds, _CONTEST),), (f"{spelled(terms)}, against {spelled(theirs)}.",))


def spread(terms: Terms) -> Bar:
    """A natural 18's long, thin tail is drawn as one column."""
    base, odds = total(terms), chances(action_dice)
    usual = {base + rolled: odds[rolled] for rolled in odds if rolled < NATURAL_BONUS}
    return Bar.of_totals(usual, "Your total")


def concealed_preview(terms: Terms, notes: Iterable[str], first: Iterable[Bar] = ()) -> Preview:
    """For an attack on a target whose numbers are concealed."""
    return Preview((*first, spread(terms)), (*notes, "The target’s DV is concealed."))


def harm_bar(losses: Odds[int | None], left: int, words: tuple[str, str], label: str) -> Bar:
    """`None` is a miss. The `words` are for losing some of what is `left`, and all of it."""
    hurt, down = words
    tones: dict[str, Tone] = {"Miss": "bad", "No harm": "mixed", hurt: "good", down: "great"}
    names = {None: "Miss", 0: "No harm", left: down}
    odds = losses.map(lambda loss: names.get(loss, hurt))
    return Bar.of(odds, {name: (name, tone) for name, tone in tones.items()}, label)
