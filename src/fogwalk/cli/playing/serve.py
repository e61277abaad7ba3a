import io
import threading
import webbrowser
from dataclasses import replace
from typing import Annotated

import segno
from typer import Option

from fogwalk.cli.console import note, out, say
from fogwalk.cli.site_options import ClassRules, ClassWorlds, Pyodide
from fogwalk.web.own_games import own_games
from fogwalk.web.server.address import is_loopback, network_addresses, own_address
from fogwalk.web.server.app import make_app, serve
from fogwalk.web.server.own_bots import own_bots


def command(
    worlds: ClassWorlds = None,
    rules: ClassRules = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8642,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other machines on the network play too.")
    ] = "127.0.0.1",
    bot: Annotated[
        list[str] | None, Option(metavar="B", help="A bot of your own to watch; may be repeated.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    pyodide: Pyodide = None,
) -> None:
    """Open a site on this machine, to play, watch bots, review games and draw worlds."""
    offer = replace(own_games(rules or (), worlds or (), note), own_bots=own_bots(bot or ()))

    def ready(port: int) -> None:
        announce(host, port)
        if not no_open:
            threading.Thread(target=webbrowser.open, args=(own_address(host, port),), daemon=True).start()

    serve(make_app(host, offer, pyodide), host, port, ready)


def announce(host: str, port: int) -> None:
    say(f"fogwalk is at {own_address(host, port)} (Ctrl-C stops it)")
    if is_loopback(host):
        return
    addresses = network_addresses(host, port)
    if not addresses:
        note("this machine is on no network, so no other can reach the site")
        return
    say(f"Others on this network can open {' or '.join(addresses)}")
    show_qr_code(addresses[0])
    note("anyone who can reach this machine can use the site, and watch the bots that you named")


def show_qr_code(address: str) -> None:
    """Its colours are set, so that it scans on a light terminal as well as on a dark one."""
    if out.encoding.startswith("utf"):  # others lack the block characters
        picture = io.StringIO()
        segno.make_qr(address).terminal(picture, border=2, compact=True)
        for line in picture.getvalue().splitlines():
            say(line, "bright_white on black")
