"""What a release promises: its public surface stays, and what users stored with it opens."""

import json
from hashlib import sha256

import pytest

import ludo_kit
from playing import ROOT
from surface import recorded, surface

STORED = ROOT / "tests" / "format_1"
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))


def test_nothing_public_has_gone_or_come_unrecorded():
    now = set(surface())
    assert sorted(recorded() - now) == [], "these were released, and must stay"
    assert sorted(now - recorded()) == [], "if these are meant to be public, run tests/surface.py"


def story(game):
    """A digest of the game played to its end, by a rule that no later release can change."""
    while not game.over:
        moves = game.legal_moves()
        game.play(max(moves, key=lambda m: (m.origin, m.count, m.target))) if moves else game.roll()
    facts = "kind", "player", "dice", "origin", "target", "victim", "weapon", "rule"
    told = [[getattr(event, fact, None) for fact in facts] for event in game.events]
    return sha256(json.dumps([told, game.ranking]).encode()).hexdigest()[:16]


def opened(file):
    if file.suffix == ".json":
        return ludo_kit.Game.load(file)
    assert all(result.passed for result in ludo_kit.check(file))
    return ludo_kit.Game(file, seed=1)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_of_format_1_opens_and_plays_alike(name):
    assert story(opened(STORED / name)) == EXPECTED[name]
