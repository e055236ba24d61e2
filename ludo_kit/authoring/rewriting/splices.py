"""Puts one entry in, takes one out, or gives one a new value. No comment is dropped."""

import re
from dataclasses import dataclass
from typing import Any

from ludo_kit.authoring.rewriting.spans import Entry, Layout, Span
from ludo_kit.authoring.rewriting.spelling import (
    block_entry,
    flow_entry,
    in_block,
    in_flow,
    indented,
)

_USUAL_INDENT = 2


@dataclass(frozen=True)
class Splicer:
    """Each method gives the whole new text."""

    layout: Layout

    def replace(self, parent: Span, entry: Entry, value: Any) -> str:
        layout, old = self.layout, entry.value
        if parent.is_flow:
            lacks_colon = entry.key is not None and layout.text[entry.head_end - 1] != ":"
            lead = ": " if lacks_colon else " " if old.start == old.end else ""
            return self._spliced(old.start, old.end, lead + in_flow(value))
        head, body = in_block(value, self._indent, parent is layout.root)
        gap = layout.text[entry.head_end : old.start]
        if head and gap.isspace() and "\n" not in gap:  # values may be lined up
            head = gap + head.lstrip()
        under = _on_new_lines(body, layout.column(entry.start) + self._indent)
        rest_of_line = layout.text[old.end : layout.line_end(old.end)]
        last = layout.end_of_entry(entry)
        if head and body:  # comments that were left under a block of text would join it
            return self._spliced(entry.head_end, last, head + under)
        kept = layout.text[old.end : last] if body else rest_of_line
        return self._spliced(entry.head_end, old.end, head + kept + under, len(kept))

    def insert(self, parent: Span, index: int, key: str | None, value: Any) -> str:
        """The new entry goes before the entry of that number, or after the last."""
        if parent.is_flow:
            return self._insert_in_flow(parent, index, flow_entry(key, value))
        layout, first = self.layout, parent.entries[0]
        column, is_top = layout.column(first.start), parent is layout.root
        lines = block_entry(key, value, self._indent, is_top)
        if index == 0:
            written = f"{_on_new_lines(lines, column).lstrip()}\n{' ' * column}"
            return self._spliced(first.start, first.start, written)
        end = layout.end_of_entry(parent.entries[index - 1])
        gap = [""] if is_top and len(lines) > 1 else []
        return self._spliced(end, end, _on_new_lines(gap + lines, column))

    def remove(self, parent: Span, index: int) -> str:
        """The entry must not be its parent's only one."""
        layout, entries = self.layout, parent.entries
        entry, is_last = entries[index], index == len(entries) - 1
        if parent.is_flow and is_last:
            return self._spliced(entries[index - 1].value.end, entry.value.end, "")
        if parent.is_flow or not layout.begins_line(entry.start):
            return self._spliced(entry.start, entries[index + 1].start, "")
        start, end = layout.line_start(entry.start), layout.end_of_entry(entry)
        before, after = layout.text[:start], layout.text[end + 1 :]
        kept = indented(layout.comments(start, end), layout.column(entry.start))
        if not kept and before.endswith("\n\n") and after[:1] in ("", "\n"):
            before = before[:-1]
        return before + "".join(f"{line}\n" for line in kept) + after

    def begin(self, key: str, value: Any) -> str:
        """The first entry of a text that has none."""
        root, text = self.layout.root, self.layout.text
        if root and root.is_flow:
            return self._spliced(root.start, root.end, in_flow({key: value}))
        lines = block_entry(key, value, _USUAL_INDENT, is_section=True)
        return "\n".join([*filter(None, [text.rstrip()]), *lines, ""])

    def _insert_in_flow(self, parent: Span, index: int, written: str) -> str:
        layout = self.layout
        beside = parent.entries[min(index, len(parent.entries) - 1)]
        has_own_line = layout.begins_line(beside.start)
        gap = f"\n{' ' * layout.column(beside.start)}" if has_own_line else " "
        if index < len(parent.entries):
            return self._spliced(beside.start, beside.start, f"{written},{gap}")
        end = beside.value.end
        comment = re.compile(r"(?: *(,))?( +#.*)").match(layout.text, end)
        if comment and has_own_line:  # it stays beside what it is about
            written = f",{comment[2]}{gap}{written}{comment[1] or ''}"
            return self._spliced(end, end, written, len(comment[0]))
        return self._spliced(end, end, f",{gap}{written}")

    def _spliced(self, start: int, end: int, written: str, repeated: int = 0) -> str:
        """Comments that were in the way go above the line.

        `written` stands in for that many `repeated` characters after the end as well.
        """
        text, line = self.layout.text, self.layout.line_start(start)
        before = text[line:start]
        comments = indented(self.layout.comments(start, end), len(before) - len(before.lstrip()))
        return text[:line] + "\n".join([*comments, before]) + written + text[end + repeated :]

    @property
    def _indent(self) -> int:
        """As the author indents."""
        layout = self.layout
        for entry in layout.root.entries if layout.root else ():
            inner = entry.value.entries
            if inner and inner[0].key is not None and not entry.value.is_flow:
                return layout.column(inner[0].start) - layout.column(entry.start)
        return _USUAL_INDENT


def _on_new_lines(lines: list[str], column: int) -> str:
    return "".join(f"\n{line}" for line in indented(lines, column))
