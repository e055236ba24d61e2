"""A file's definitions as it writes them, to show beside the hooks that use them."""

import re

from ludo_kit.documents.nodes import Node
from ludo_kit.ruleset.model import Ruleset, origin_of
from ludo_kit.ruleset.overlay import defined_name


def definitions_in(document: Node) -> dict[str, str]:
    """The body of each definition on one line, by its heading, such as `exposed(p)`."""
    return {
        heading: _one_line(body.plain())
        for heading, body in document.section("define").value.items()
    }


def definitions_of(ruleset: Ruleset) -> dict[str, str]:
    return definitions_in(origin_of(ruleset).resolved.document)


def definitions_used_by(text: str, ruleset: Ruleset) -> dict[str, str]:
    """The definitions that a hook or a score names, and those that they name in turn."""
    unused, used, texts = definitions_of(ruleset), {}, [text]
    for source in texts:
        names = set(re.findall(r"(?<![\w.])\w+", re.sub("#.*", "", source).lower()))
        for heading in [it for it in unused if defined_name(it) in names]:
            used[heading] = unused.pop(heading)
            texts.append(used[heading])
    return used


def _one_line(body: object) -> str:
    if isinstance(body, dict):
        return f"{{{', '.join(f'{key}: {value}' for key, value in body.items())}}}"
    return " ".join(re.sub("#.*", "", str(body)).split())
