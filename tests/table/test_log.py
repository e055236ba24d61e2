import random

import pytest

import ludo_kit
from ludo_kit.game.model import session_of
from ludo_kit.game.why import with_reasons_for_passes
from ludo_kit.table.play.log import events_view, log_view
from ludo_kit.wording import wording_of
from playing import step


@pytest.mark.parametrize("preset", ["ludo_fighters", "royal_ur", "senet", "yut", "tock"])
def test_the_log_that_is_kept_by_rolls_is_the_log_told_whole(preset):
    game, chooser = ludo_kit.Game(preset, seed=3), random.Random(3)
    for number in range(80):
        game.undo() if number % 7 == 6 else step(game, chooser)
        words = wording_of(game.ruleset, {game.players[0]: f"Ann {number // 30}"})
        events = with_reasons_for_passes(session_of(game), 25)
        assert log_view(events, game.ruleset, words) == events_view(events, game.ruleset, words)
