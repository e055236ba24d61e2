"""The `ludo-kit` command. It exits with 1 for a bad file or example, and 2 for a wrong call."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ludo_kit.cli import check, new, play, replay, serve, show, simulate, why
from ludo_kit.cli.console import say
from ludo_kit.errors import IllegalAction, LudoKitError, UsageError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

app.command("list")(show.list_all)
app.command()(new.new)
app.command()(check.check)
app.command()(show.show)
app.command()(why.why)
app.command()(play.play)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(simulate.compare)
app.command()(serve.serve)
app.command()(new.schema)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"ludo-kit {version('ludo-kit')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write your table's Ludo in YAML. Then check it, play it, and measure what a rule does."""


def main(arguments: list[str] | None = None) -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack a name's characters
    try:
        app(arguments, prog_name="ludo-kit")
    except (LudoKitError, OSError) as error:
        said = f"{error.filename}: {error.strerror}" if getattr(error, "filename", 0) else error  # type: ignore[union-attr]
        say(said, stderr=True)
        sys.exit(2 if isinstance(error, UsageError | IllegalAction) else 1)
