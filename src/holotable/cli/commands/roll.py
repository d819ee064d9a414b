"""`holotable roll`: roll dice notation, or a game's basic check."""

from collections.abc import Sequence

import click

from holotable import dice
from holotable.cli.inputs import complete_game, names_a_game, seed_option, settings
from holotable.cli.output import json_option, print_json, printable
from holotable.errors import HolotableError

_FATE_FACES = {"+": "1", "-": "-1"}


def _faces(text: str) -> list[int]:
    faces = text.replace("−", "-").replace(",", " ").split()
    try:
        return [int(_FATE_FACES.get(face, face)) for face in faces]
    except ValueError:
        raise HolotableError("--dice takes whole numbers with commas between: 3,5,6.") from None


@click.command()
@click.argument(
    "words", metavar="EXPR | GAME KEY=VALUE…", nargs=-1, required=True, shell_complete=complete_game
)
@click.option("--dice", "typed", metavar="3,5,6", help="Use real dice, in the order rolled.")
@seed_option
@json_option
def roll(words: Sequence[str], typed: str | None, seed: int | None, as_json: bool) -> None:
    """Roll dice notation, or a game's basic check.

    \b
    holotable roll 4d6kh3+2
    holotable roll lasers-feelings number=3 using=lasers dice=2
    """
    if typed is not None and seed is not None:
        raise HolotableError("Given dice need no seed. Use --dice or --seed.")
    faces = None if typed is None else _faces(typed)
    if names_a_game(words[0]):
        _roll_check(words[0], settings(words[1:]), faces, seed, as_json)
    else:
        _show_roll(dice.roll(" ".join(words), faces, seed), as_json)


def _show_roll(rolled: dice.Roll, as_json: bool) -> None:
    if as_json:
        fields = ("total", "faces", "comment", "reading", "breakdown")
        dice_rolled = [die._asdict() for die in rolled.rolled]
        print_json({field: getattr(rolled, field) for field in fields} | {"rolled": dice_rolled})
        return
    total = click.style(rolled.total, fg="cyan", bold=True)
    click.echo(f"{rolled.breakdown} = {total}  {printable(rolled.comment)}".rstrip())


def _roll_check(
    game_id: str, given: dict[str, str], typed: list[int] | None, seed: int | None, as_json: bool
) -> None:
    from holotable.cli.checks import COLOURS, outcome_name, read_check

    check, rules = read_check(game_id, given)
    source = dice.RandomDice(seed) if typed is None else dice.GivenDice(typed)
    result = check.roll(source, rules)
    if isinstance(source, dice.GivenDice):
        source.finish()
    if as_json:
        faces = [face for throw in source.throws for face in throw.faces]
        graded = {} if result.result is None else {"result": result.result}
        print_json({"outcome": result.outcome, **graded, "faces": faces})
        return
    throws = [f"{len(throw.faces)}d{throw.sides} {list(throw.faces)}" for throw in source.throws]
    outcome = click.style(
        outcome_name(result), COLOURS.get(check.outcomes[result.outcome]), bold=True
    )
    click.echo(f"{', then '.join(throws) or 'No dice'}: {outcome}")
