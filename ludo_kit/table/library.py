"""The rulesets that a page can choose: the presets, the served one, and its own draft."""

import secrets
from dataclasses import dataclass, field

from ludo_kit.authoring.draft import Draft
from ludo_kit.documents import catalogue
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import Fault, quoted
from ludo_kit.extension.finding import LocalPlugin
from ludo_kit.ruleset.files import Reach
from ludo_kit.ruleset.loading import every_preset, load_preset
from ludo_kit.ruleset.model import Ruleset, origin_of
from ludo_kit.table.messages import Refused


@dataclass(frozen=True)
class Served:
    """The ruleset that the table opens on. While its file is faulty, the last to load stands."""

    ruleset: Ruleset
    faults: tuple[Fault, ...] = ()
    edition: str = field(default_factory=lambda: secrets.token_hex(4))


class Library:
    def __init__(self, ruleset: Ruleset) -> None:
        self._served, self._path = Served(ruleset), origin_of(ruleset).resolved.paths[0]
        self.serves_file = not catalogue.has_name("ruleset", self._path)
        self.served_name = self._path.name if self.serves_file else fold(self._path.stem)

    def served(self) -> Served:
        return self._served

    def games(self) -> dict[str, Ruleset]:
        """The served ruleset, and then each preset that loads."""
        presets = {name: it for name, it in every_preset().items() if isinstance(it, Ruleset)}
        presets.pop(self.served_name, None)
        return {self.served_name: self.served().ruleset} | presets

    def named(self, name: str) -> Ruleset:
        if name == self.served_name:
            return self.served().ruleset
        if name not in catalogue.presets():
            raise Refused(404, f"{quoted(name)} is neither a preset nor the served file")
        return load_preset(name)

    def draft(self, text: str) -> Draft:
        named = {self.served_name: self._path} if self.serves_file else {}
        return Draft(text, Reach(named=named), self.local_plugins())

    def local_plugins(self) -> tuple[LocalPlugin, ...]:
        return origin_of(self.served().ruleset).local_plugins
