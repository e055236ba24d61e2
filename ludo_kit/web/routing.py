"""What a route is. The routes belong to the page, and are no public interface."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.responses import Response

from ludo_kit.web.wire import Json


@dataclass(frozen=True)
class Route:
    """`answer` runs on a thread of its own. It gets the path's parameters, and a POST's `body`."""

    method: str
    path: str
    answer: Callable[..., Json | Response]
