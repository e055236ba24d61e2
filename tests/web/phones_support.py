"""Guests of a table, as their pages would speak to it."""

import secrets
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from urllib.parse import urlsplit

from web_support import Client

THREE = {"red": "human", "green": "human", "yellow": "human"}
# A game of these is over within a few dozen actions.
SPRINT = (
    "extends: classic\nname: Sprint\npieces: 1\nsetup: [44]\nrules: {exact_roll_to_finish: off}\n"
)


@dataclass
class Guest(Client):
    token: str = field(default_factory=lambda: secrets.token_hex(16))

    def send(self, method, path, body=None, **headers):
        return super().send(method, path, body, x_device=self.token, **headers)


def invitation(table, game):
    return table.get(f"games/{game}/invitation")["url"]


def invite(table, game, player=None, name=""):
    """A new device at an open game. It takes the player's seat, or else watches."""
    guest = Guest(table.port, urlsplit(invitation(table, game)).path)
    if player:
        guest.post(f"games/{game}/take", player=player, name=name)
    return guest


def step(game, devices):
    """Has the device whose turn it is roll, or play its first move."""
    state = next(iter(devices.values())).state(game)
    details = {"move": 0} if state["awaiting"] == "move" else {}
    return devices[state["turn"]].act(game, state["awaiting"], **details)


@contextmanager
def listening(device, game):
    """Yields a function that waits for the next mark, and gives None once the stream has ended."""
    connection = HTTPConnection("127.0.0.1", device.port, timeout=60)
    connection.request("GET", f"{device.prefix}api/games/{game}/changes")
    with connection.getresponse() as stream:
        assert stream.status == 200, stream.read()
        yield lambda: next((line for line in stream if line.strip()), None)
    connection.close()
