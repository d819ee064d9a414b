"""The command line. It parses, calls and shows; each subcommand is a module in `commands`."""

import io
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from holotable.cli.output import printable
from holotable.errors import HolotableError, unknown


class _Commands(click.Group):
    """Imports a subcommand only when it is wanted, so that a roll starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := _modules().get(cmd_name.casefold()):
            command: click.Command = getattr(import_module(f"{__name__}.commands.{module}"), module)
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise HolotableError(unknown("command", cmd_name, self.list_commands(ctx)))


def _modules() -> dict[str, str]:
    """The module for each command. One named after a Python keyword ends in an underscore."""
    files = (Path(__file__).parent / "commands").iterdir()
    return {file.stem.rstrip("_"): file.stem for file in files if file.name[0].isalpha()}


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.casefold},
)
@click.version_option(package_name="holotable", message="%(package)s %(version)s")
@click.pass_context
def holotable(ctx: click.Context) -> None:
    """A game table that knows the rules. With no command, it starts the table server."""
    if ctx.invoked_subcommand is None:
        from holotable.cli.commands.serve import serve

        with serve.make_context("serve", [], parent=ctx) as defaults:
            serve.invoke(defaults)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Bad input ends it with one message and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can draw a bar.
    try:
        status = holotable.main(arguments, "holotable", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "holotable"
        advice = f"See “{command} --help”."
        if isinstance(error, click.NoSuchOption) and re.match(r"-[\dd(]", error.option_name):
            advice = "Put -- before dice that start with a minus, and any options before that."
        _refuse(f"{error.format_message()} {advice}")
    except (HolotableError, click.ClickException) as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error))
    except click.Abort:
        status = 130
    sys.exit(status or 0)


def _refuse(message: str) -> NoReturn:
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {printable(message)}", err=True)
    sys.exit(2)
