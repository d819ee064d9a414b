"""Tasks and contests from the sheet, and rolls that the GM asks for."""

from collections.abc import Sequence

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Number, Option, Picks, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.rolls import Request as SpokenRequest
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import GM_ONLY, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import barred, others, spend_action, unable
from holotable.games.lightspeed.listings import CHARACTERISTICS
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import (
    OTHER_MODIFIER,
    attempt,
    contest_preview,
    in_private,
    modifier_terms,
    task_preview,
    vie,
)
from holotable.games.lightspeed.rules.terms import Term, Terms, counting

_BARE = tuple(Option(name.title(), name.title(), group="No skill") for name in CHARACTERISTICS)
_SWAP = Choice(
    "characteristic",
    "Characteristic",
    (Option("", "The skill's own"), *(Option(name, name.title()) for name in CHARACTERISTICS)),
    more=True,
)
_OTHER_DV = Number("dv", "Another DV", 0, 99, hint="0 keeps the difficulty above.", more=True)
_SECRET = Toggle("secret", "In secret", hint="Only you and the GM see it.", more=True)


def difficulty_choice(book: Book) -> Choice:
    levels = tuple(Option(it.name, it.name, f"DV {it.dv}") for it in book.difficulties)
    return Choice("difficulty", "Difficulty", levels)


def dv_of(book: Book, difficulty: str) -> int:
    return next(it.dv for it in book.difficulties if it.name == difficulty)


def _any_skill(book: Book, name: str = "skill", label: str = "Skill") -> Choice:
    return Choice(name, label, (*book.skill_options, *_BARE))


def _own_skill(book: Book, person: Person) -> Choice:
    """The 45, then an NPC's other skills, bare characteristics and any computer carried."""
    extra = (it.name for it in book.npc_skills if it.name in person.skills)
    computers = (it.name for it in kit.gear(book, person) if it.pow)
    return Choice(
        "skill",
        "Skill",
        (
            *book.skill_options,
            *(Option(name, name, group="Other") for name in extra),
            *_BARE,
            *(Option(name, name, group="Computers") for name in computers),
        ),
    )


class _Effort(Action[Person], frozen=True):
    """What a task and a contest have in common."""

    skill: str = "Perception"
    modifier: int = 0
    characteristic: str = ""
    by_smell: bool = False
    secret: bool = False
    takes_action: bool = False

    rolls = True

    def offering(
        self, scene: Scene[Book], person: Person, label: str, controls: Sequence[Control]
    ) -> Offer:
        book = scene.rules
        every = [*controls, OTHER_MODIFIER, _SWAP, _SECRET]
        if any(power.smell for power in kit.powers(book, person)):
            every.append(Toggle("by_smell", "By smell"))
        if scene.one(Fight):
            every.append(Toggle("takes_action", "This is my action for the Phase"))
        rule = barred(scene, person) if self.takes_action else unable(scene, person, hands=False)
        rule = rule or kit.missing_kit(book, person, self.skill)
        return Offer(label, every, barred=rule, group="Tasks")

    def terms(self, book: Book, person: Person) -> Terms:
        smell = sum(power.smell for power in kit.powers(book, person)) if self.by_smell else 0
        extras = counting(Term("smell", smell), Term("modifier", self.modifier))
        if self.skill in person.gear:
            return (Term("POW", book.gear_named[self.skill].pow), *extras)
        return (*kit.skill_terms(book, person, self.skill, self.characteristic), *extras)

    def begin(self, play: Play[Book], person: Person) -> None:
        if self.takes_action:
            spend_action(play, person)
        if self.secret:
            play.audience = in_private(play, person)


class Task(_Effort, frozen=True):
    difficulty: str = "Everyday"
    dv: int = 0

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        # A tap on the sheet has chosen the skill already.
        skill = replace(_own_skill(scene.rules, person), more=True)
        controls = (difficulty_choice(scene.rules), skill, _OTHER_DV)
        return replace(self.offering(scene, person, f"Roll {self.skill}", controls), unlisted=True)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        dv = self.dv or dv_of(scene.rules, self.difficulty)
        return task_preview(self.terms(scene.rules, person), dv)

    def play(self, play: Play[Book], person: Person) -> None:
        self.begin(play, person)
        dv = self.dv or dv_of(play.rules, self.difficulty)
        attempt(play, person, f"tries {self.skill}", self.terms(play.rules, person), dv)


class Contest(_Effort, frozen=True):
    rival: str = ""
    their_skill: str = "Perception"

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not (rivals := [each for each in others(scene, person) if not each.down]):
            return None
        controls = (
            Choice("rival", "Against", options(rivals)),
            _own_skill(scene.rules, person),
            _any_skill(scene.rules, "their_skill", "Their skill"),
        )
        return self.offering(scene, person, "Contest", controls)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        rival = scene.get(Person, self.rival)
        theirs = kit.skill_terms(scene.rules, rival, self.their_skill) if rival else None
        return contest_preview(self.terms(scene.rules, person), theirs)

    def play(self, play: Play[Book], person: Person) -> None:
        self.begin(play, person)
        rival = play.need(Person, self.rival)
        deed = f"pits {self.skill} against {rival.name}’s {self.their_skill}"
        theirs = kit.skill_terms(play.rules, rival, self.their_skill)
        vie(play, person, deed, self.terms(play.rules, person), rival, theirs)


class Request(SpokenRequest, frozen=True, kw_only=True):
    """A roll that the GM has asked for. Asking waives any kit that the skill needs."""

    who: str
    skill: str
    dv: int
    modifier: int = 0

    def terms(self, scene: Scene[Book], more: int) -> Terms:
        person = scene.need(Person, self.who)
        extra = modifier_terms(self.modifier + more)
        return (*kit.skill_terms(scene.rules, person, self.skill), *extra)

    def roll(self, play: Play[Book], more: int = 0) -> None:
        person = play.need(Person, self.who)
        attempt(play, person, f"tries {self.skill}", self.terms(play, more), self.dv)


class AskForRoll(Action[Seat], frozen=True):
    who: tuple[str, ...] = ()
    skill: str = "Perception"
    difficulty: str = "Everyday"
    manner: str = "openly"
    dv: int = 0
    modifier: int = 0

    gm_only = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (played := [each for each in scene.all(Person) if each.owner and not each.down]):
            return None
        manners = (
            Option("openly", "Openly"),
            Option("privately", "In private", "Each player sees only their own roll."),
            Option("unseen", "Behind the screen", "Rolled at once, and nobody else knows."),
        )
        controls = (
            Picks("who", "Who", options(played), least=1, default=[each.id for each in played]),
            difficulty_choice(scene.rules),
            Choice("manner", "How", manners),
            _any_skill(scene.rules),
            _OTHER_DV,
            OTHER_MODIFIER,
        )
        return Offer("Ask for a roll", controls, group="GM")

    def play(self, play: Play[Book], seat: Seat) -> None:
        dv, everyone = self.dv or dv_of(play.rules, self.difficulty), play.audience
        for person in (play.need(Person, who) for who in self.who):
            prompt = f"{person.name}, roll {self.skill} against DV {dv}."
            request = Request(
                owner=person.owner,
                prompt=prompt,
                who=person.id,
                skill=self.skill,
                dv=dv,
                modifier=self.modifier,
            )
            if self.manner == "unseen":
                play.audience = GM_ONLY
                request.roll(play)
            else:
                play.audience = everyone if self.manner == "openly" else (person.owner,)
                request.ask(play)


class AnswerRoll(Action[Request], frozen=True):
    modifier: int = 0

    rolls = True

    def offer(self, scene: Scene[Book], request: Request) -> Offer:
        return Offer(f"Roll {request.skill}", (OTHER_MODIFIER,), primary=True)

    def preview(self, scene: Scene[Book], request: Request) -> Preview:
        if isinstance(scene.get(Figure, request.who), Person):
            return task_preview(request.terms(scene, self.modifier), request.dv)
        return Preview()

    def play(self, play: Play[Book], request: Request) -> None:
        request.roll(play, self.modifier)


TASKS = Part(pieces=(Request,), actions=(Task, Contest, AskForRoll, AnswerRoll))
