"""All that the page can ask, gathered from the part that serves each screen."""

from pathlib import Path

from ludo_kit.web.editor.routes import Editor
from ludo_kit.web.games import Games
from ludo_kit.web.library import Library
from ludo_kit.web.match import MatchScreen
from ludo_kit.web.routing import Route


class Api:
    """`players` are those first seated at the served ruleset; a `seed` fixes every game's dice."""

    def __init__(
        self,
        library: Library,
        folder: Path,
        players: tuple[str, ...] | None = None,
        seed: int | None = None,
    ) -> None:
        self._games = Games(library, folder, seed)
        self._match = MatchScreen(library, self._games.summaries, players)
        self._editor = Editor(library)

    def routes(self) -> list[Route]:
        return [*self._match.routes(), *self._games.routes(), *self._editor.routes()]

    def close(self) -> None:
        self._editor.close()
        self._games.close()
