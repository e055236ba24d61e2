"""The rulebook as text and as Markdown."""

import re
import textwrap

from ludo_kit.errors import one_line
from ludo_kit.reports.rulebook import Section
from ludo_kit.reports.rulebook_changes import lead
from ludo_kit.ruleset.model import Ruleset

WIDTH = 88


def as_text(section: Section) -> str:
    lines = [section.title]
    for label, says in section.entries:
        for number, text in enumerate((f"{label}: {says}" if label else says).split("\n")):
            first = "    " if number else "  - "
            lines += textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent="    ")
    return "\n".join(lines)


def as_markdown(ruleset: Ruleset, board: str, parts: list[Section]) -> str:
    blocks = [
        f"# {_literal(ruleset.name)}",
        _literal(lead(ruleset)),
        f"```text\n{board}\n```",
    ]
    for section in parts:
        items = (
            f"- **{_literal(label)}**: {_paragraphs(says)}" if label else f"- {_paragraphs(says)}"
            for label, says in section.entries
        )
        blocks += [f"## {_literal(section.title)}", "\n".join(items)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _paragraphs(text: str) -> str:
    """A paragraph for each line. Later ones are indented, to stay in their item of a list."""
    return "\n\n  ".join(map(_literal, text.split("\n")))


def _literal(text: str) -> str:
    text = re.sub(r"[\\`*\[\]#|~!]|(?<!\w)_|_(?!\w)|^[-+=]", r"\\\g<0>", one_line(text))
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)  # which would begin a numbered list
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
