"""A YAML text as indented lines, and the ways in which some of them could be indented otherwise."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ludo_kit.errors import quoted

_KEY = re.compile(r"(?:- +)*([\w$.-]+):(?: |$)")
_DASHES = re.compile(r"(?:- +)*")
_USUAL_STEP = 2
_LINES_BELOW = 20  # a fault on a rule's name may come from a key swallowed that far below
_SIBLINGS = 5  # that may be wrong together


class Line(NamedTuple):
    number: int
    indent: int
    text: str

    @property
    def key(self) -> str:
        found = _KEY.match(self.text)
        return found[1] if found else ""

    @property
    def inner(self) -> int:
        """Where its text begins, after any dashes."""
        return self.indent + len(next(_DASHES.finditer(self.text))[0])


class Shift(NamedTuple):
    """Moves a run of an outline's lines sideways."""

    start: int
    stop: int
    by: int


class Outline:
    def __init__(self, written: list[str]) -> None:
        self._written = written
        self.lines = [
            Line(number, len(text) - len(text.lstrip()), text.strip())
            for number, text in enumerate(written, 1)
            if text.strip() and not text.lstrip().startswith("#")
        ]
        steps = Counter(_steps(self.lines))
        steps[_USUAL_STEP] += 1
        self._step = max(steps, key=lambda step: (steps[step], step == _USUAL_STEP))

    def shifts_near(self, number: int, swallowed: Container[int]) -> list[Shift]:
        """The shifts that could fix a fault on that line, the likeliest first.

        `swallowed` are the lines that look like keys, but are read as text.
        """
        suspects = dict.fromkeys(self._suspects(number, swallowed))
        shifts = [
            Shift(start, stop, indent - self.lines[start].indent)
            for start in suspects
            for stop in self._ends_of_runs(start)
            for indent in self._indents_for(start, stop)
        ]
        ranks = {it: (self._oddness(it), it.stop - it.start, abs(it.by)) for it in shifts}
        return sorted((it for it in shifts if ranks[it][0] <= 0), key=ranks.__getitem__)

    def moved(self, shift: Shift) -> list[Line]:
        return self.lines[shift.start : shift.stop]

    def parents_of(self, index: int) -> list[int]:
        """The numbers of the lines that a line stands under."""
        return [self.lines[above].number for above in self._enclosing(index)][1:]

    def parent_after(self, shift: Shift) -> int:
        """The number of the line that the moved lines would stand under; 0 at the top level."""
        indent = self.lines[shift.start].indent + shift.by
        return next((it.number for it in self.lines[: shift.start][::-1] if it.indent < indent), 0)

    def text_after(self, shift: Shift) -> str:
        written = list(self._written)
        for line in self.moved(shift):
            written[line.number - 1] = " " * (line.indent + shift.by) + line.text
        return "\n".join(written)

    def advice(self, shift: Shift) -> str:
        """Names the line to move, the line that it disagrees with, and how far to indent."""
        first, last = self.lines[shift.start], self.lines[shift.stop - 1]
        wanted = first.indent + shift.by
        fix = f"indent line {first.number} by {_spaces(wanted)}"
        if not wanted:
            fix = f"begin line {first.number} at the left edge"
        if first is not last:
            way = "right" if shift.by > 0 else "left"
            fix = f"move lines {first.number} to {last.number} {way} by {_spaces(abs(shift.by))}"
        found = f"this line is indented by {_spaces(first.indent)}"
        if not first.indent:
            found = "this line is not indented"
        other = self._partner(shift, wanted)
        if other is None:
            return f"{found}; {fix}"
        name = f"{quoted(other.key or other.text)} on line {other.number}"
        if wanted in (other.indent, other.inner):
            return f"{found}, but must line up with {name}; {fix}"
        return f"{found}, but belongs under {name}; {fix}"

    def _partner(self, shift: Shift, wanted: int) -> Line | None:
        """The line to compare with: a sibling above, or else the parent, or else one below."""
        above = next((it for it in self.lines[: shift.start][::-1] if it.indent <= wanted), None)
        below = next((it for it in self.lines[shift.stop :] if it.indent <= wanted), None)
        is_outside = above and self.lines[shift.start].indent <= above.indent
        if is_outside or (above and wanted in (above.indent, above.inner)):
            return above
        return below if below and below.indent == wanted else above

    def _suspects(self, number: int, swallowed: Container[int]) -> Iterator[int]:
        """A parser notices wrong indentation only at the first line that cannot follow it."""
        at = sum(line.number < number for line in self.lines)
        yield from range(at, min(at + 2, len(self.lines)))
        yield from self._enclosing(at - 1)
        yield from map(self._first_sibling, self._enclosing(at - 1))
        yield from self._enclosing(at - 2)
        below = enumerate(self.lines[at : at + _LINES_BELOW], at)
        yield from (index for index, line in below if line.number in swallowed)
        if at < len(self.lines):  # a key that it lacks may stand outside its block
            yield from (end for end in self._ends_of_runs(at)[:2] if end < len(self.lines))

    def _enclosing(self, index: int) -> Iterator[int]:
        """Yields the index of that line, and of each line that it stands under."""
        indent = None
        for above in range(index, -1, -1):
            if indent is None or self.lines[above].indent < indent:
                indent = self.lines[above].indent
                yield above

    def _first_sibling(self, index: int) -> int:
        parent = next(islice(self._enclosing(index), 1, None), -1)
        return parent + 1

    def _ends_of_runs(self, start: int) -> list[int]:
        """A line is wrong alone, or with what is under it, or with its next siblings too."""
        indent, ends = self.lines[start].indent, [start + 1]
        for index in range(start + 1, len(self.lines) + 1):
            found = self.lines[index].indent if index < len(self.lines) else -1
            if found <= indent:
                ends.append(index)
            if found < indent or len(ends) > _SIBLINGS:
                break
        return list(dict.fromkeys(ends))

    def _indents_for(self, start: int, stop: int) -> list[int]:
        above = [self.lines[index] for index in self._enclosing(start - 1)]
        found = {0, *(line.indent for line in above), *(line.inner for line in above)}
        found |= {line.inner + self._step for line in above[:1]}
        found |= {line.indent for line in self.lines[stop : stop + 1]}
        return sorted(found - {self.lines[start].indent})

    def _after(self, shift: Shift) -> list[Line]:
        moved = [line._replace(indent=line.indent + shift.by) for line in self.moved(shift)]
        return [*self.lines[: shift.start], *moved, *self.lines[shift.stop :]]

    def _oddness(self, shift: Shift) -> int:
        """How many more steps inwards are unlike the file's usual one."""
        around = slice(max(0, shift.start - 1), shift.stop + 1)
        before, after = (
            sum(step != self._step for step in _steps(lines[around]))
            for lines in (self.lines, self._after(shift))
        )
        return after - before


def _steps(lines: list[Line]) -> Iterator[int]:
    for above, line in pairwise(lines):
        if line.indent > above.indent and line.indent != above.inner:
            yield line.indent - above.inner


def _spaces(count: int) -> str:
    return "1 space" if count == 1 else f"{count} spaces"
