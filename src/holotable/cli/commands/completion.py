"""`holotable completion`: teach a shell the commands, options and games."""

import click
from click.shell_completion import shell_complete


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for tab completion.

    \b
    eval "$(holotable completion bash)"
    """
    shell_complete(
        ctx.find_root().command, {}, "holotable", "_HOLOTABLE_COMPLETE", f"{shell}_source"
    )
