"""The `ludo-kit` command. It exits with 1 for a bad file or example, and 2 for a wrong call."""

import io
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from ludo_kit.cli.console import say
from ludo_kit.cli.files import noting_inputs
from ludo_kit.errors import IllegalAction, LudoKitError, UsageError

# By name, each command's module and function. Only the one that is called is imported.
_COMMANDS = {
    "list": ("listing", "list_all"),
    "new": ("new", "new"),
    "check": ("check", "check"),
    "show": ("show", "show"),
    "why": ("why", "why"),
    "play": ("play", "play"),
    "games": ("games", "games"),
    "replay": ("replay", "replay"),
    "simulate": ("simulate", "simulate"),
    "compare": ("simulate", "compare"),
    "train": ("train", "train"),
    "serve": ("serve", "serve"),
    "export": ("export", "export"),
    "schema": ("new", "schema"),
}


def _without_types(parameters: Any) -> Any:
    """Typer's help would show `<bool>` beside a flag, and `<str>` beside an argument."""
    for parameter in parameters:
        if parameter.param_type_name == "argument":
            parameter.display_type_rich = lambda ctx: None
        elif parameter.is_flag:
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> Any:
        return _without_types(super().get_params(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Writes arguments in the usual way, where Typer would put braces round a required one."""
        pieces = ["[OPTIONS]"]
        for argument in self.params:
            if argument.param_type_name == "argument":
                name = f"{argument.metavar}{'' if argument.nargs == 1 else '...'}"
                pieces.append(name if argument.required else f"[{name}]")
        return pieces


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> Any:
        return _without_types(super().get_params(ctx))


def application(called: str = "") -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(cls=_Group)(_options)
    for name in [called] if called in _COMMANDS else _COMMANDS:
        module, function = _COMMANDS[name]
        command = getattr(import_module(f"{__name__}.{module}"), function)
        app.command(name, cls=_Command)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        say(f"ludo-kit {version('ludo-kit')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write your table's Ludo in YAML. Then check it, play it, and measure what a rule does."""


def main(arguments: list[str] | None = None) -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives files and pipes its code page, which cannot hold every name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with noting_inputs():
            application(*arguments[:1])(arguments, prog_name="ludo-kit")
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else error, stderr=True)
        sys.exit(1)
    except LudoKitError as error:
        say(error, stderr=True)
        sys.exit(2 if isinstance(error, UsageError | IllegalAction) else 1)
