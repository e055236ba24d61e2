"""The networks that `lumi:hard` and `hint` use."""

import runpy

import pytest

import ludo_kit
from ludo_kit import Game, choose, hint
from ludo_kit.bots.lumi.search import HARD
from ludo_kit.bots.lumi.shipped import FOLDER, INDEX, shipped_network
from ludo_kit.bots.registry import new_chooser
from ludo_kit.game.model import session_of
from playing import ROOT, act, with_hook


def has_network(rules, players=None):
    game = Game(rules, players)
    return shipped_network(game.ruleset, tuple(session_of(game).machine.teams)) is not None


@pytest.mark.slow
def test_the_index_is_of_todays_presets():
    """If a hook was only reworded, run `benchmarks/networks.py --index`; or else train anew."""
    networks = runpy.run_path(str(ROOT / "benchmarks/networks.py"))
    assert networks["index"]() == INDEX.read_text(encoding="utf-8")
    files = {path.name: path.stat().st_size for path in FOLDER.glob("*.gz")}
    assert files.keys() == {f"{recipe.name}.json.gz" for recipe in networks["RECIPES"]}
    assert sum(files.values()) < 500_000


def test_a_network_fits_only_the_rules_and_seats_that_it_was_measured_for():
    assert has_network("classic")
    assert has_network(ludo_kit.loads("extends: classic\nname: Ours\nterms: {piece: man}"))
    assert has_network(ludo_kit.load("classic", rules={"three_tries": True}))
    assert has_network(ludo_kit.load("classic", rules={"extra_roll_on_capture": True}))
    assert not has_network(ludo_kit.load("classic", rules={"first_piece_home_wins": True}))
    assert not has_network(ludo_kit.load("classic", rules={"extra_roll_on_six": {"faces": [1]}}))
    assert not has_network(with_hook("on capture then lose"))
    assert not has_network(ludo_kit.loads("extends: classic\npieces: 3"))
    assert not has_network("classic", ["red", "green"])


def chance_by_network(game):
    machine = session_of(game).machine
    appraiser = new_chooser(game.ruleset, machine.teams, [HARD]).tree.appraiser
    appraiser.appraise(machine)
    assert appraiser.knows(machine)
    return appraiser.worths[machine.roller]


def test_a_network_for_two_judges_alike_from_either_pair_of_seats():
    one, other = (
        Game("classic", position={first: [5, 30], second: [9, 20]}, turn=first)
        for first, second in (("green", "blue"), ("red", "yellow"))
    )
    assert chance_by_network(one) == pytest.approx(chance_by_network(other))


def test_a_doubled_stake_leaves_the_chances_as_they_were():
    rules = ludo_kit.load("backgammon", include=["doubling_cube"])
    game = Game(rules, position={"white": {15: 10, 25: 5}, "black": {17: 10, 25: 5}}, turn="white")
    before = chance_by_network(game)
    assert chance_by_network(act(game, "double", "take")) == pytest.approx(before, abs=0.01)


@pytest.mark.parametrize(
    ("roll", "steps"),
    [((3, 1), [20, 20]), ((4, 2), [21, 21]), ((6, 1), [18, 18]), ((6, 5), [12] * 6)],
)
def test_a_hint_gives_the_textbook_openings_of_backgammon(roll, steps):
    game = act(Game("backgammon", turn="white", seed=1), roll)
    for _ in range(2):
        assert hint(game).move == choose(game, "lumi:hard")
        game.play(hint(game).move)
    assert game.position["white"].count(steps[0]) == len(steps)


@pytest.mark.exhaustive
def test_the_hard_level_wins_more_than_its_share_of_classic():
    bots = ["lumi:hard", *["lumi"] * 3]
    summary = ludo_kit.simulate("classic", 4000, bots=bots, rotate=True, seed=1, engine="native")
    assert summary.to_dict()["by_bot"][0]["share"] > 0.31
