"""`holotable serve`: run the table server."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from holotable.cli.saved import data_option

if TYPE_CHECKING:
    from holotable.web.server import Server


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The interface to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8470, show_default=True)
@data_option
@click.option("--address", help="The address for the QR code, such as a tunnel's. It is kept.")
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
def serve(host: str, port: int, data: Path | None, address: str | None, no_browser: bool) -> None:
    """Run the table server, for phones on this network to join."""
    import threading
    import webbrowser

    from holotable.tables.folder import Folder
    from holotable.web import serving

    folder = Folder(data)

    def announce(server: Server) -> None:
        click.echo(
            f"{click.style('holotable is ready.', bold=True)} Ctrl-C stops it.\n\n"
            f"  Host link    {server.host_link}\n"
            f"  Phones use   {server.address}\n"
            f"  Saved in     {folder.path}\n\n"
            "Keep the host link to yourself: it opens every table."
        )
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()

    serving.serve(folder, host, port, address, announce)
    click.echo("\nStopped. Every table is saved.")
