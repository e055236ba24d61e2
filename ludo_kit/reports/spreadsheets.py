"""A run or a comparison as CSV, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from ludo_kit.errors import one_line
from ludo_kit.reports.runs import Outcome
from ludo_kit.simulation.rows import game_rows
from ludo_kit.simulation.sweeping import as_written

# Where decimals have a comma, a spreadsheet also begins a cell after each semicolon.
_FORMULA = re.compile(r"""(^|;[ "]*)(?=[=+@-])""")
_NUMBER_OR_DATE = re.compile(r"\.?\d[\d .,:/%e+-]*|true|false", re.IGNORECASE)


def games(result: Outcome) -> str:
    """One game to a row. Several winners share a cell."""
    rows = game_rows(result)
    first = next(rows)
    joined = {"winners", "winning_bots"}
    cells = (
        [", ".join(cell) if key in joined else cell for key, cell in row.items()]
        for row in chain([first], rows)
    )
    return _csv(first, cells)


def figures(result: Outcome) -> str:
    """One figure to a row, so that a spreadsheet can filter and pivot them."""
    facts = result.to_dict()
    rows = [row for variant in facts.get("variants", [facts]) for row in _figures_of(variant)]
    for found in facts.get("differences", ()):
        kind = "real_difference" if found["real"] else "unclear_difference"
        rows.append(
            [found["variant"], kind, found["measure"], found["difference"], *found["interval"]]
        )
    if facts["interrupted"]:
        rows.append(["", "interrupted", "", 1])
    heading = "ruleset", "measure", "of", "value", "low", "high"
    return _csv(heading, ([*row, "", ""][:6] for row in rows))


def _figures_of(facts: dict[str, Any]) -> Iterator[list[Any]]:
    name = facts["ruleset"]
    counts = "games", "unfinished", "seed", "draws", "stalemates"
    yield from ([name, key, "", facts[key]] for key in counts)
    yield from ([name, "rolls", key, facts["rolls"][key]] for key in ("median", "p95", "max"))
    for key in "rolls", "captures", "lead_changes", "real_choices", "skill":
        if found := facts.get(key):
            kind = "mean" if "mean" in found else "share"
            yield [name, key, kind, found[kind], *(found["interval"] or ())]
    for key, label in ("by_seat", "player"), ("by_order", "order"), ("by_bot", "bot"):
        yield from (
            [name, f"wins_{key}", row[label], row["share"], *row["interval"]] for row in facts[key]
        )
    yield from ([name, "fired", rule, times] for rule, times in facts["fired"].items())


def _csv(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_cell, row) for row in chain([heading], rows))
    return text.getvalue()


def _as_cell(value: object) -> object:
    return value if value is None or type(value) in (int, float) else _as_text(as_written(value))


@lru_cache(maxsize=1024)
def _as_text(text: str) -> str:
    """A cell with no control code. An apostrophe keeps it from being a formula or a number."""
    text = one_line(text)
    return f"'{text}" if _NUMBER_OR_DATE.fullmatch(text) else _FORMULA.sub(r"\1'", text)
