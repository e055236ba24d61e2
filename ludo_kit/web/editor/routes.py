"""What the editor can ask."""

from ludo_kit import limits
from ludo_kit.documents.text import read_text
from ludo_kit.ruleset.model import origin_of
from ludo_kit.web import bounds
from ludo_kit.web.editor import drafts
from ludo_kit.web.library import Library
from ludo_kit.web.routing import Route
from ludo_kit.web.wire import Json, field
from ludo_kit.web.worker import Worker


class Editor:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._checker = Worker("check", bounds.CHECK_SECONDS, patience=bounds.CHECK_SECONDS)
        self._simulator = Worker("simulation", bounds.COMPARE_SECONDS)

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/api/rulesets/{name}/source", self.source),
            Route("POST", "/api/draft/check", self.check),
            Route("POST", "/api/draft/compare", self.compare),
        ]

    def close(self) -> None:
        self._checker.close()
        self._simulator.close()

    def source(self, name: str) -> Json:
        path = origin_of(self._library.named(name)).resolved.paths[0]
        return {"text": read_text(path, name, limits.FILE_BYTES)}

    def check(self, body: Json) -> Json:
        draft = self._library.draft(field(body, "draft", str))
        return self._checker.run(drafts.check_draft, draft)

    def compare(self, body: Json) -> Json:
        draft = self._library.draft(field(body, "draft", str))
        return self._simulator.run(drafts.compare_draft, draft)
