"""Who fights whom: read from a table as it stands, or staged from a few typed names."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from holotable.dice import RandomDice
from holotable.engine.characters import CREW, FOES, Character
from holotable.engine.combat import Combat
from holotable.engine.game import Game
from holotable.engine.parts.npcs import bring_on
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import GM, Pack
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.engine.table import Table
from holotable.errors import HolotableError, unknown

MOST_FIGHTERS = 100
MOST_SIDES = 8

AnyCombat = Combat[Any, Any]

_AND = re.compile(r"(?:^|\s)(?:and|&|\+)\s", re.IGNORECASE)
_COUNTED = re.compile(r"([-+]?\d+)(?:\s*[x×*]\s+|\s*[×*]|\s+)(.+)", re.IGNORECASE | re.DOTALL)


class Entrant(NamedTuple):
    """A fighter who is still standing. In a fight under way it has a `rank`, and may be `done`."""

    character: Character
    health: int
    form: Hashable
    rank: tuple[int, ...] | None = None
    done: bool = False

    @property
    def side(self) -> str:
        return self.character.side


class Lineup(NamedTuple):
    combat: AnyCombat
    rules: Any
    entrants: tuple[Entrant, ...]

    @property
    def sides(self) -> list[str]:
        """The crew first, since a forecast is told from their side."""
        sides = dict.fromkeys(each.side for each in self.entrants)
        return sorted(sides, key=lambda side: side != CREW)

    def foes_of(self, entrant: Entrant) -> list[int]:
        """By number, starting from the next side, so that no side is everyone's first choice."""
        sides = self.sides
        own = sides.index(entrant.side)
        rivals = sides[own + 1 :] + sides[:own]
        return [n for side in rivals for n, each in enumerate(self.entrants) if each.side == side]

    @property
    def under_way(self) -> bool:
        return self.entrants[0].rank is not None


def combats(game: Game[Any]) -> list[AnyCombat]:
    return [part.combat for part in game.parts if part.combat]


def fighters(game: Game[Any]) -> list[str]:
    """The names of the ready-made NPCs who can fight."""
    scene, kinds = Table(game).scene(GM.id), combats(game)
    foes = game.foes(game.book)
    return [foe.name for foe in foes if any(combat.fighter(scene, foe) for combat in kinds)]


def find_lineup(scene: Scene[Any]) -> Lineup | None:
    """The fight under way, or else the largest that could break out among those present."""
    lineups = (Lineup(each, scene.rules, _entrants(scene, each)) for each in combats(scene.game))
    contested = (lineup for lineup in lineups if len(lineup.sides) > 1)
    return max(contested, key=lambda lineup: len(lineup.entrants), default=None)


def lineup_of(scene: Scene[Any]) -> Lineup:
    _require_combat(scene.game)
    if (lineup := find_lineup(scene)) is None:
        raise HolotableError(
            "There is no fight to forecast. It takes two sides, each with someone standing, "
            "and of a kind that can fight each other."
        )
    _check_size(len(lineup.entrants), len(lineup.sides))
    return lineup


def _entrants(scene: Scene[Any], combat: AnyCombat) -> tuple[Entrant, ...]:
    """In the table's order even in a fight, since that settles a choice between equal targets."""
    fight = scene.one(Fight)
    ranks = {
        place.who: place.rank if combat.simultaneous else (*place.rank, -nth)
        for nth, place in enumerate(fight.places if fight else ())
    }
    present = (each for each in scene.all(Character) if fight is None or each.id in ranks)
    return tuple(
        Entrant(each, *fighter, ranks.get(each.id), bool(fight and each.id in fight.done))
        for each in present
        if (fighter := combat.fighter(scene, each)) and fighter.health > 0
    )


def stage(
    game: Game[Any],
    sides: Sequence[str],
    *,
    packs: Sequence[Pack] = (),
    load: Callable[[str], Character | None] = lambda name: None,
    exists: Callable[[str], bool] = lambda name: False,
) -> Lineup:
    """A new fight between sides such as "2 soldier, bandit".

    `load` finds a player's character. A name that `exists` is read whole, commas and all.
    """
    _require_combat(game)
    if len(sides) < 2:
        raise HolotableError("A fight takes two sides. Give each, such as “2 soldier, bandit”.")
    state = Table(game, packs=packs).state
    play = Play(state, state.rules, GM, RandomDice())
    foes = game.foes(state.rules)
    groups = [_groups(side, foes, exists) for side in sides]
    _check_size(sum(count for side in groups for count, _ in side), len(sides))
    for number, side in enumerate(groups, start=1):
        banner = {1: CREW, 2: FOES}.get(number, f"Side {number}")
        for count, name in side:
            foe = _foe(foes, name)
            if (fighter := foe or load(name)) is None:
                raise HolotableError(unknown("fighter", name, (each.name for each in foes)))
            for _ in range(count):
                entered = bring_on(play, replace(fighter, side=banner))
                play.change(entered, owner="" if foe else GM.id)
    lineup = lineup_of(play)
    fighting = {each.character.id for each in lineup.entrants}
    for character in play.all(Character):
        if character.id not in fighting:
            raise HolotableError(
                f"{character.name} is down, or cannot take part in this kind of fight. "
                "Leave it out, or forecast it against its own kind."
            )
    return lineup


def _groups(
    side: str, foes: Sequence[Character], exists: Callable[[str], bool]
) -> list[tuple[int, str]]:
    groups = []
    for part in [side] if exists(side.strip()) else side.split(","):
        count, name = (1, part.strip()) if exists(part.strip()) else _counted(part)
        # An "and" may be part of a name or a path.
        if _foe(foes, name) or exists(name) or "/" in part or "\\" in part:
            groups.append((count, name))
        else:
            groups += map(_counted, _AND.split(part))
    if not (groups := [(count, name) for count, name in groups if name]):
        raise HolotableError("A side is empty. Name who is on it, such as “2 soldier, bandit”.")
    return groups


def _counted(text: str) -> tuple[int, str]:
    if not (counted := _COUNTED.fullmatch(text := text.strip())):
        return 1, text
    if (count := int(counted[1][:20])) < 1:
        raise HolotableError(f"“{text:.60}” brings nobody. Use a count of 1 or more.")
    return count, counted[2].strip()


def _foe(foes: Sequence[Character], name: str) -> Character | None:
    typed = " ".join(name.casefold().split())
    bare = re.sub(r"^(an? )?(typical )?", "", typed)
    by_name = {foe.name.casefold(): foe for foe in foes}
    for spelling in (typed, bare, bare.removesuffix("s"), re.sub(r"ies$", "y", bare)):
        if spelling in by_name:
            return by_name[spelling]
    return None


def _require_combat(game: Game[Any]) -> None:
    if not combats(game):
        raise HolotableError(
            f"{game.book.title} has no rules for fights, so there is nothing to forecast. "
            "Look at the odds of its roll instead."
        )


def _check_size(size: int, sides: int) -> None:
    if size > MOST_FIGHTERS or sides > MOST_SIDES:
        raise HolotableError(
            f"That fight is too big. A forecast takes at most {MOST_FIGHTERS} fighters "
            f"on {MOST_SIDES} sides."
        )
