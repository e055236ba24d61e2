"""A draft as far as it can be read, since the editor must show a faulty one too."""

from dataclasses import dataclass, replace
from functools import cached_property

from ludo_kit import limits
from ludo_kit.authoring.rewriting import Data, read_data, rewritten
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.documents.text import decode
from ludo_kit.extension.finding import LocalPlugin, local_classes
from ludo_kit.ruleset import plugins
from ludo_kit.ruleset.files import Reach, Resolved, check_text, resolve
from ludo_kit.ruleset.loading import load_text
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.overlay import without

DRAFT = "your draft"  # what faults and rules call the editor's text


@dataclass(frozen=True)
class Draft:
    """The editor's text, and the little that it may name.

    Each way to read it raises a `RulesetError` if the text is not even YAML.
    """

    typed: str
    reach: Reach
    local_plugins: tuple[LocalPlugin, ...]

    def load(self) -> Ruleset:
        """The draft is compiled only once, if it loads."""
        return self._ruleset

    @cached_property
    def _ruleset(self) -> Ruleset:
        return load_text(self.typed, DRAFT, self.reach, self.local_plugins)

    def data(self) -> Data:
        """The text as data to change; see `with_data`."""
        return read_data(DRAFT, self.text)

    def with_data(self, data: Data) -> "Draft":
        """The draft whose text has been changed to mean that data."""
        return replace(self, typed=rewritten(DRAFT, self.text, data))

    @cached_property
    def text(self) -> str:
        return decode(self.typed, DRAFT, limits.FILE_BYTES)

    @cached_property
    def own(self) -> Node:
        """What the draft itself says."""
        return check_text(DRAFT, self.text, "ruleset", Faults())

    @cached_property
    def whole(self) -> Resolved:
        return resolve(self.own, self.reach, Faults())

    @cached_property
    def inherited(self) -> Resolved:
        """The game without the draft's own rules and plugins; its house rules are in."""
        return resolve(without(self.own, "rules", "plugins"), self.reach, Faults())

    @cached_property
    def without_board(self) -> Resolved:
        """The game without what the draft itself says of the board."""
        return resolve(without(self.own, "board"), self.reach, Faults())

    def plugins(self, resolved: Resolved) -> list[plugins.Configured]:
        section, local = resolved.document.section("plugins"), self.local_plugins
        return plugins.configure(section, local_classes(local), Faults())


def entry_of(resolved: Resolved, section: str, name: str) -> Node | None:
    entries: dict[str, Node] = resolved.document.section(section).value
    return next((entry for key, entry in entries.items() if fold(key) == fold(name)), None)
