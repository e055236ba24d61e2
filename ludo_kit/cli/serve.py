"""`ludo-kit serve`: the table in a browser."""

import io
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from ludo_kit.cli import options
from ludo_kit.cli.console import say
from ludo_kit.cli.options import open_ruleset, parse_players
from ludo_kit.documents.text import private_folder
from ludo_kit.ruleset.seating import seat_players

Served = Annotated[
    str, Argument(metavar="RULESET", help="A preset, or a rule file to reload as it changes.")
]
Host = Annotated[str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets phones join.")]
Port = Annotated[
    int | None,
    Option(
        metavar="N", min=0, max=65535, help="The port. By default, the first free one from 8765."
    ),
]
PublicUrl = Annotated[
    str | None,
    Option(metavar="URL", help="The table's address behind a reverse proxy or a tunnel."),
]
NewSecret = Annotated[
    bool, Option("--new-secret", help="Replace the secret in the host's address.")
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Print the address, and open no browser.")]


def serve(
    ruleset: Served = "ludo_fighters",
    port: Port = None,
    host: Host = "127.0.0.1",
    no_browser: NoBrowser = False,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    players: options.Players = None,
    seed: options.Seed = None,
    public_url: PublicUrl = None,
    new_secret: NewSecret = False,
) -> None:
    """Play in the browser, and edit rules there."""
    # Imported here, so that the other commands start fast.
    from ludo_kit.web import network
    from ludo_kit.web.guard import Access
    from ludo_kit.web.library import ReloadingLibrary
    from ludo_kit.web.mounting import TableApp
    from ludo_kit.web.server import Server

    public = "" if public_url is None else network.public_address(public_url)
    open_served = partial(open_ruleset, ruleset, on, off, settings, plugin_files)
    library = ReloadingLibrary(open_served, also_watch=map(Path, plugin_files or ()))
    served = library.served().ruleset
    seated = seat_players(served, parse_players(players)) if players else None

    secret_file = private_folder() / "secret"
    if new_secret:
        secret_file.unlink(missing_ok=True)

    with network.listen(host, port) as listener:
        secret = network.kept_secret(secret_file)
        *_, local = bare = network.addresses(listener, host)
        access = Access(secret, host, bare[0], public)
        server = Server(TableApp(library, private_folder, access, seated, seed))
        addresses = [f"{address}{secret}/" for address in [public, *bare] if address]
        say(f"{served.name} is on the table at {addresses[0]}")
        if public or not network.is_private(listener):
            _invite(addresses)
        say("Press Ctrl+C to stop. Every game is kept.")
        if not no_browser:  # on a thread, since a browser in the terminal does not return
            Thread(target=webbrowser.open, args=[local + access.new_ticket()], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _invite(addresses: list[str]) -> None:
    import segno

    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # a terminal without block characters still has the address
        print(code.getvalue(), end="", flush=True)
    for address in addresses[1:]:
        say(f"It is also at {address}")
    say("This address is the host's: whoever has it can reach every game, and the editor.")
    say("To invite others to one game, open it and tap Players.")
