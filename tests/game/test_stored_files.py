"""What users stored with a release opens whole, and one seed still gives one game."""

import json
import pickle
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256

import pytest

import ludo_kit
from ludo_kit.game.actions import read_action
from ludo_kit.game.model import session_of
from playing import ROOT, play_on, seen
from transcripts import FOLDER, transcript

STORED = ROOT / "tests/stored/format_1"
FIRST = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
EXPECTED = json.loads((STORED / "expected_too.json").read_text(encoding="utf-8"))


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


@pytest.mark.parametrize("name", FIRST)
def test_a_file_of_format_1_opens_and_plays_alike(name):
    assert story(opened(STORED / name)) == FIRST[name]


def unpickled(name):
    return pickle.loads((STORED / "pickles" / name).read_bytes())


@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_a_preset_plays_its_golden_game(preset):
    golden = (FOLDER / f"{preset}.txt").read_text(encoding="utf-8").splitlines()
    assert transcript(preset) == golden


def test_a_save_keeps_its_own_names():
    game, expected = ludo_kit.Game.load(STORED / "own_names.json"), EXPECTED["own_names.json"]
    assert game.state == expected["state"]
    emitted = {event.kind for event in game.events if getattr(event, "rule", "") == "score"}
    assert emitted == {"bank", "choice", "end_game", "grant", "resign", "swap"}
    assert game.ruleset.rules["score"].says == "Braces such as {faces} are text."
    assert story(game) == expected["story"]


def test_a_rule_file_keeps_its_own_names():
    saved = ludo_kit.Game.load(STORED / "own_names.json")
    game = ludo_kit.Game(STORED / "own_names.yaml", seed=saved.seed)
    for event in saved.events:
        if event.kind == "roll":
            game.roll()
        elif event.kind == "move":
            game.play(f"{event.origin} to {event.target} with piece {event.piece}")
    assert (game.state, game.events) == (saved.state, saved.events)


@pytest.mark.parametrize("name", ["game.pickle", "game_with_plugin_file.pickle"])
def test_a_pickled_game_opens(name):
    assert story(unpickled(name)) == EXPECTED[name]


def test_a_pickled_ruleset_opens():
    assert story(ludo_kit.Game(unpickled("ruleset.pickle"), seed=1)) == EXPECTED["ruleset.pickle"]


@pytest.mark.parametrize("name", ["game_with_plugin_file.pickle", "ruleset.pickle"])
def test_a_pickle_opens_before_anything_is_imported(name):
    code = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    subprocess.run([sys.executable, "-c", code, STORED / "pickles" / name], check=True)


LATER = ROOT / "tests/stored/format_1_language"


@pytest.mark.parametrize("name", ["evening.json", "evening.pickle", "resigned.json"])
def test_a_game_with_choices_ways_draws_or_a_resignation_opens(name):
    file, expected = LATER / name, json.loads((LATER / "expected.json").read_bytes())[name]
    game = ludo_kit.Game.load(file) if file.suffix == ".json" else pickle.loads(file.read_bytes())
    state = {variable: value for variable, value in game.state.items() if value}
    found = {"state": state, "metadata": game.metadata, "last": game.history[-1]}
    assert found | {"story": story(game)} == expected


def test_a_rule_file_with_includes_options_and_ways_plays_alike():
    expected = json.loads((LATER / "expected.json").read_bytes())["evening.yaml"]
    assert story(opened(LATER / "evening.yaml")) == expected["story"]


UNCORRECTED = ROOT / "tests/stored/format_1_uncorrected"
PASTS = json.loads((UNCORRECTED / "expected.json").read_bytes())


def uncorrected(name):
    file = UNCORRECTED / name
    return ludo_kit.Game.load(file) if file.suffix == ".json" else pickle.loads(file.read_bytes())


def past_of(game):
    facts = "kind", "player", "piece", "dice", "origin", "target", "victim", "rule"
    told = [[getattr(event, fact, None) for fact in facts] for event in game.events]
    return {
        "pieces": {player: list(steps) for player, steps in game.pieces.items()},
        "places": game.places,
        "turn": game.turn,
        "events": sha256(json.dumps(told).encode()).hexdigest()[:16],
    }


@pytest.mark.parametrize("name", PASTS)
def test_a_game_of_format_1_keeps_the_past_that_a_correction_would_change(name):
    game = uncorrected(name)
    assert past_of(game) == PASTS[name]
    assert past_of(pickle.loads(pickle.dumps(game))) == PASTS[name]
    game.why()
    actions = len(game.history)
    for _ in range(actions):
        game.undo()
    corrected = game.copy()
    for _ in range(actions):
        game.redo()
    assert past_of(game) == PASTS[name]

    with suppress(ludo_kit.IllegalAction, ludo_kit.RuleError):
        for action in game.history:
            session_of(corrected).apply(read_action(session_of(corrected), action))
    assert past_of(corrected) != PASTS[name]


def test_a_game_of_format_1_goes_on_by_the_corrected_rules():
    game = uncorrected("places.json")
    before = len(game.events)
    play_on(game)
    board, moved, swaps = game.ruleset.board, None, []
    for event in game.events[before:]:
        moved = event if event.kind == "move" else moved
        if event.kind == "send":
            swaps.append(
                board.square(event.player, event.target) == board.square(moved.player, moved.origin)
            )
    assert swaps
    assert all(swaps)
    assert seen(ludo_kit.Game.loads(game.dumps())) == seen(game)


FORMAT_2 = ROOT / "tests/stored/format_2"
PRESENTS = json.loads((FORMAT_2 / "expected.json").read_bytes())


def opened_in_format_2(name):
    file = FORMAT_2 / name
    if file.suffix == ".pickle":
        return pickle.loads(file.read_bytes())
    return opened(file) if file.suffix == ".yaml" else ludo_kit.Game.load(file)


def present_and_future(game):
    """The game as it stands, and after more actions by a rule that no release can change."""

    def present():
        hands = {player: game.hand(player) for player in game.players}
        state = {name: value for name, value in game.state.items() if value}
        return past_of(game) | {"hands": hands, "state": state, "question": game.question}

    before = present()
    for number in range(40):
        moves = sorted(game.legal_moves(), key=str)
        if not game.over:
            game.play(moves[number % len(moves)]) if moves else game.roll()
    return json.loads(json.dumps([before, present()]))


@pytest.mark.parametrize("name", PRESENTS)
def test_a_game_with_branches_or_cards_opens_and_plays_alike(name):
    assert present_and_future(opened_in_format_2(name)) == PRESENTS[name]


def test_a_trained_file_of_format_2_opens_and_plays():
    game = ludo_kit.Game(FORMAT_2 / "forks_and_cards.yaml", seed=1)
    bot = f"lumi:{FORMAT_2 / 'trained.json'}"
    while not game.over:
        game.play(ludo_kit.choose(game, bot))
    assert game.winner


def test_a_file_that_was_trained_with_a_plugin_still_knows_how_that_plugin_plays():
    folder = ROOT / "tests/stored/trained_2_plugin"
    [entry] = json.loads((folder / "trained.json").read_bytes())["rules"]
    assert entry["play"]
    rules = ludo_kit.load("quick", plugins=[folder / "tailwind.py"])
    game = ludo_kit.Game(rules, position={"red": [5, 9], "yellow": [1]}, turn="red")
    game.roll(3)
    assert ludo_kit.choose(game, f"lumi:{folder / 'trained.json'}") in game.legal_moves()
