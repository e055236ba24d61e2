"""A game's past as a chain of actions that never changes, so that copies share it for nothing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ludo_kit.game.events import Event
from ludo_kit.game.moves import Action

# The link before, how many actions there are with this one, the action, and then its events. The
# first link has only the events of the start. It is one plain tuple, since every action makes one.
Link = tuple[Any, ...]
LENGTH, ACTION, EVENTS = 1, 2, slice(3, None)


def links(last: Link | None) -> Iterator[Link]:
    """The links of a chain, latest first."""
    while last:
        yield last
        last = last[0]


def latest_actions(last: Link) -> Iterator[Action]:
    return (link[ACTION] for link in links(last) if link[LENGTH])


def cut(last: Link, length: int) -> Link:
    return next(link for link in links(last) if link[LENGTH] == length)


class Listing(NamedTuple):
    """A chain written out, oldest first. Its lists are shared, so nothing may change them."""

    last: Link | None
    actions: list[Action]
    events: list[Event]

    def up_to(self, last: Link) -> "Listing":
        """Lists the chain that ends in `last`. It extends this listing if the chain only grew."""
        newer = []
        for link in links(last):
            if link is self.last:
                break
            newer.append(link)
        else:
            return _extended(NOTHING, newer)
        return _extended(self, newer) if newer else self


NOTHING = Listing(None, [], [])


def _extended(known: Listing, newer: list[Link]) -> Listing:
    actions = [link[ACTION] for link in reversed(newer) if link[LENGTH]]
    events = [event for link in reversed(newer) for event in link[EVENTS]]
    return Listing(newer[0], known.actions + actions, known.events + events)
