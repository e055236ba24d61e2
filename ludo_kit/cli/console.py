"""Prints. Users' text goes through here as text: never as markup, and never as control codes."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from ludo_kit.drawing.look import Span, look_of
from ludo_kit.drawing.text import Picture
from ludo_kit.errors import one_line, printable
from ludo_kit.game.events import Event
from ludo_kit.game.narration import running_text
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.wording import wording_of

if TYPE_CHECKING:
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table

INTERRUPTED = 130  # the exit status that shells expect after Ctrl-C
_WIDER_THAN_ANY_TABLE = 100_000


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: object = "", style: str = "", *, stderr: bool = False) -> None:
    say_spans([(str(text), style)], stderr=stderr)


def say_spans(spans: Iterable[Span], *, stderr: bool = False) -> None:
    from rich.text import Text

    console(stderr).print(Text.assemble(*((printable(text), style) for text, style in spans)))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def draw(picture: Picture) -> None:
    if not console().color_system:
        say(picture)
        return
    for line in picture.lines:
        say_spans(line)


def tell(events: Iterable[Event], ruleset: Ruleset, reader: str | None = None) -> None:
    """Prints events. It names only the secret cards that the player `reader` may see."""
    styles, words = look_of(ruleset).styles, wording_of(ruleset)
    for line, is_detail in running_text(events, ruleset, reader):
        plain = "italic" if is_detail else ""
        spans = [
            (text, styles[player].in_terminal if player in styles else plain)
            for text, player in words.parts(line)
        ]
        say_spans([("  " if is_detail else "", ""), *spans])


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Prints a table of figures, never wrapped, with its first column aligned to the left."""
    from rich.table import Table

    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    for number, heading in enumerate(rows[0]):
        table.add_column(heading, justify="right" if number else "left")
    for first, *figures in rows[1:]:
        table.add_row(one_line(first), *map(_with_its_spaces, figures))
    _say_laid_out(table, _WIDER_THAN_ANY_TABLE)


def _with_its_spaces(figure: str) -> "Padding":
    """Keeps the trailing space that aligns a figure with marked ones, which Rich would trim."""
    from rich.padding import Padding

    return Padding(figure.rstrip(), (0, len(figure) - len(figure.rstrip()), 0, 0))


def say_terms(meanings: Mapping[str, str]) -> None:
    """Prints each term beside its meaning, which wraps."""
    from rich.table import Column, Table

    terms = Column(style="cyan", no_wrap=True)
    table = Table(terms, Column(overflow="fold"), box=None, padding=(0, 0, 0, 2), show_header=False)
    for term, meaning in meanings.items():
        table.add_row(one_line(term), one_line(meaning))
    _say_laid_out(table, console().width)


def _say_laid_out(table: "Table", width: int) -> None:
    from rich.text import Text

    for segments in console().render_lines(table, console().options.update(width=width), pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console().print(line)
