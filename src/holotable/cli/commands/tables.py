"""`holotable tables`: list, delete, restore and purge the saved tables."""

import time
from pathlib import Path

import click

from holotable.cli.commands.serve import data_option


@click.group(invoke_without_command=True)
def tables() -> None:
    """List, delete and restore saved tables."""
