"""`ludo-kit show`."""

import json
import re
import textwrap
from enum import StrEnum
from typing import Annotated, Any

from typer import Option

from ludo_kit.cli import options
from ludo_kit.cli.console import draw, say
from ludo_kit.cli.files import check_outputs, write_report
from ludo_kit.cli.options import open_ruleset
from ludo_kit.drawing.labels import square_names, step_numbers
from ludo_kit.drawing.svg import board_svg
from ludo_kit.drawing.text import board_text
from ludo_kit.errors import UsageError, printable, quoted
from ludo_kit.game.start import arrange
from ludo_kit.game.view import starting_markers
from ludo_kit.reports import house_rule, rulebook, rulebook_text
from ludo_kit.reports.print_page import SQUARE, Paper, print_html
from ludo_kit.reports.rulebook_changes import lead
from ludo_kit.reports.rulebook_page import rulebook_html
from ludo_kit.ruleset.loading import parent_of
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import find_player
from ludo_kit.wording.definitions import definitions_of


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    SVG = "svg"


_BY_SUFFIX = {
    **dict.fromkeys([".md", ".markdown"], Format.MARKDOWN),
    **dict.fromkeys([".html", ".htm"], Format.HTML),
    ".svg": Format.SVG,
}
_MILLIMETRES = {"": 1, "mm": 1, "cm": 10, "in": 25.4}

ToPrint = Annotated[
    bool, Option("--print", help="Make a page to print: board, pieces to cut out, and rules.")
]
PaperSize = Annotated[
    Paper | None,
    Option(
        "--paper",
        metavar="PAPER",
        case_sensitive=False,
        help="For --print: a4, the default, or letter.",
    ),
]
SquareSize = Annotated[
    str | None,
    Option(
        "--square-size", metavar="SIZE", help="For --print, as in 3cm or 1in. By default, 22mm."
    ),
]


def show(
    source: options.Source = "classic",
    form: Annotated[
        Format | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="text, markdown, html or svg. By default, the ending of --output decides.",
        ),
    ] = None,
    output: options.Output = None,
    squares: Annotated[
        bool, Option("--squares", help="Label the board's squares with their names.")
    ] = False,
    steps: Annotated[
        str | None,
        Option("--steps", metavar="PLAYER", help="Label the board with that player's steps."),
    ] = None,
    diff: Annotated[
        bool, Option("--diff", help="Show only how it differs from what it extends.")
    ] = False,
    to_print: ToPrint = False,
    paper: PaperSize = None,
    square_size: SquareSize = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    as_json: options.Json = False,
) -> None:
    """Print a game's board and rulebook, or explain a house rule."""
    if as_json and form:
        raise UsageError("--json is a format of its own; leave out --format")
    ruleset = open_ruleset(source, on, off, settings, plugin_files, may_be_house_rule=True)
    check_outputs(output)
    labels = square_names(ruleset) if squares else None
    if steps:
        labels = step_numbers(ruleset, find_player(ruleset, steps))
    house = house_rule.house_rule_of(ruleset)
    if diff:
        parts = [_differences(ruleset)]
    else:
        parts = house_rule.sections(ruleset, house) if house else rulebook.with_switches(ruleset)
    pieces = None if labels else arrange(ruleset, None, None)
    markers = [] if labels else starting_markers(ruleset)
    picture = board_text(ruleset, pieces, labels=labels, shown=markers)
    head = [ruleset.name, *textwrap.wrap(lead(ruleset), rulebook_text.WIDTH)]
    suffix = output.suffix.lower() if output else ""
    as_json = as_json or (suffix == ".json" and not form)
    form = form or _BY_SUFFIX.get(suffix, Format.HTML if to_print else Format.TEXT)
    if to_print and (as_json or diff or form is not Format.HTML):
        raise UsageError("--print writes the whole game as HTML, with no other format or --diff")
    if not to_print and (paper or square_size is not None):
        raise UsageError("--paper and --square-size go with --print")
    if diff and not parts[0].entries and not as_json:
        parts[0].entries.append(rulebook.Entry("", "In nothing."))
    if to_print:
        square = SQUARE if square_size is None else _millimetres(square_size)
        written = print_html(ruleset, paper or Paper.A4, square, labels)
    elif as_json:
        written = json.dumps(_as_dict(ruleset, parts), indent=2) + "\n"
    elif form is Format.HTML:
        written = rulebook_html(ruleset, parts if diff or house else None, labels)
    elif form is Format.SVG:
        written = board_svg(ruleset, pieces, labels=labels, shown=markers) + "\n"
    elif form is Format.MARKDOWN:
        written = rulebook_text.as_markdown(ruleset, str(picture), parts)
    else:
        written = (
            "\n\n".join(["\n".join(head), str(picture), *map(rulebook_text.as_text, parts)]) + "\n"
        )
    if output:
        write_report(output, printable(written))
        say(f"Wrote {output}.")
    elif form is Format.TEXT and not as_json:
        say("\n".join(head) + "\n")
        draw(picture)
        say("\n" + "\n\n".join(map(rulebook_text.as_text, parts)))
    else:
        print(printable(written), end="")


def _millimetres(size: str) -> float:
    found = re.fullmatch(r"(\d*[.,]?\d+) *(mm|cm|in|)", size.strip().lower())
    if not found:
        raise UsageError(f"--square-size needs a length such as 25mm or 1in, not {quoted(size)}")
    return float(found[1].replace(",", ".")) * _MILLIMETRES[found[2]]


def _differences(ruleset: Ruleset) -> rulebook.Section:
    parent = parent_of(ruleset)
    if parent is None:
        raise UsageError(f"{ruleset.name} extends nothing, so there is no parent to differ from")
    return rulebook.differences(ruleset, parent)


def _as_dict(ruleset: Ruleset, parts: list[rulebook.Section]) -> dict[str, Any]:
    return {
        "name": ruleset.name,
        "description": lead(ruleset),
        "players": list(ruleset.board.players),
        "definitions": definitions_of(ruleset),
        "rules": list(map(_public_fields, ruleset.rules.values())),
        "plugins": list(map(_public_fields, ruleset.plugins.values())),
        "sections": [
            {"title": part.title, "entries": [entry._asdict() for entry in part.entries]}
            for part in parts
        ],
    }


def _public_fields(about: object) -> dict[str, Any]:
    return {key: value for key, value in vars(about).items() if not key.startswith("_")}
