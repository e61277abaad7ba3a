import threading
import webbrowser
from typing import Annotated

from typer import Option

from fogwalk.cli.console import note, say
from fogwalk.web.server.app import serve
from fogwalk.web.server.guard import is_loopback


def command(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8642,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other machines on the network play too.")
    ] = "127.0.0.1",
    bot: Annotated[
        list[str] | None, Option(metavar="B", help="A bot of your own to watch; may be repeated.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Open a site on this machine, to play, watch bots, review games and draw worlds."""

    def ready(address: str) -> None:
        say(f"fogwalk is at {address} (Ctrl-C stops it)")
        if not is_loopback(host):
            note("anyone who can reach this machine can use the site, and watch the bots that you named")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(host, port, bot or (), ready)
