"""The bundled house rules: each on its own, and in mixes."""

import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludo_kit
from file_warnings import file_warnings
from ludo_kit.board.model import map_of
from ludo_kit.extension.finding import installed
from ludo_kit.ruleset.bundled_files import bundled_house_rules
from ludo_kit.ruleset.model import in_force, rules_and_plugins
from ludo_kit.simulation.summary import results_of
from ludo_kit.testing import assert_conforms
from playing import act, moves, set_up, step, with_hook

FILES = bundled_house_rules()
NAMES = list(FILES)
CLASSIC = ludo_kit.load("classic")
SWITCHES = [it.name for it in rules_and_plugins(CLASSIC) if it.switch and not it.enabled]
CLASHES = [
    {"no_stacking", "pairs"},
    {"no_stacking", "blocks"},
    {"no_stacking", "partner_blocks"},
    {"may_pass", "both_dice"},
    {"may_pass", "must_capture"},
    {"huff", "must_capture"},
    {"roll_for_partner", "two_colours"},
    {"roll_for_partner", "first_piece_home_wins"},
    {"head_start", "first_piece_home_wins"},
    *({"even_luck", other} for other in ("two_dice", "both_dice", "third_doubles")),
    *(
        {"swap_places", other}
        for other in (
            "capture_to_finish",
            "must_capture",
            "extra_roll_on_capture",
            "gun_fight",
            "duels",
            "huff",
            "shields",
        )
    ),
]
FOR_LUDO = [name for name in NAMES if name != "doubling_cube"]
# With `SWAPPING_MIX` they hold every house rule for Ludo. One is enough to compile, which is slow.
SWAPPING_MIX = "swap_places star_hop three_ones mines pairs side_kick arrows even_luck".split()
SHARED = set(FOR_LUDO) - {"swap_places", "even_luck"}
COMPILED_MIX = sorted(SHARED - {"no_stacking", "both_dice", "roll_for_partner"})
OTHER_MIX = sorted(SHARED - {"pairs", "partner_blocks", "may_pass", "two_colours"})


def mix(base, names):
    """Names of house rules, rules and plugins, all on."""
    return ludo_kit.load(
        base,
        include=[name for name in names if name in FILES],
        rules={name: True for name in names if name in CLASSIC.rules},
        plugins={name: True for name in names if name in CLASSIC.plugins},
    )


@pytest.mark.parametrize("name", NAMES)
def test_its_examples_pass(name):
    results = ludo_kit.check(name)
    assert results
    assert [str(result) for result in results if not result.passed] == []
    assert file_warnings(ludo_kit.load(name)) == []


def test_names_are_free_and_clashes_name_something():
    presets = list(map(ludo_kit.load, ludo_kit.presets()))
    taken = {*ludo_kit.presets(), *installed(), *(name for it in presets for name in it.rules)}
    assert taken & set(NAMES) == set()
    named = {other for file in FILES.values() for other in file.get("clashes", ())}
    assert named - taken - set(NAMES) == set()


def test_no_two_share_a_variable_or_a_way():
    rules = [rule for file in FILES.values() for rule in file.get("rules", {}).values()]
    used = Counter(
        name for rule in rules for key in ("state", "ways") for name in rule.get(key, ())
    )
    assert set(used.values()) == {1}


def but_the_decks(faults):
    """Beside two dice, the deck of `even_luck` is a fault in itself too."""
    return [fault for fault in faults if "a deck can stand for one die" not in fault.message]


def play_soundly(ruleset, names, seed):
    game, chooser = ludo_kit.Game(ruleset, ruleset.min_players, seed=seed), random.Random(seed)
    for _ in range(20_000):
        if game.over:
            break
        assert len(set(game.legal_moves())) == len(game.legal_moves())
        step(game, chooser)
        if "no_stacking" in names:
            for steps in game.pieces.values():
                out = [at for at in steps if at not in (0, ruleset.board.home)]
                assert len(set(out)) == len(out)
    assert game.places
    assert all(value >= 0 for name, value in game.state.items() if name != "turn.across")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("plugins", [[], ["two_dice", "blocks"]], ids=["alone", "with plugins"])
def test_random_players_finish(name, plugins):
    base = FILES[name].get(
        "tested_on", "classic" if plugins or name == "swap_places" else "ludo_fighters"
    )
    names = [
        name,
        *(plugin for plugin in plugins if {name, plugin} not in CLASHES and name in FOR_LUDO),
    ]
    play_soundly(mix(base, names), names, seed=1)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sampled_from(["classic", "ludo_fighters", "team_up"]),
    st.lists(st.sampled_from(FOR_LUDO), min_size=2, max_size=10, unique=True),
    st.lists(st.sampled_from(SWITCHES), max_size=3, unique=True),
    st.integers(0, 1000),
)
def test_a_mix_plays_or_is_refused_with_both_names(base, houses, switches, seed):
    base = ludo_kit.load("team_up" if "roll_for_partner" in houses else base)
    names = houses + [name for name in switches if name in base.rules or name in CLASSIC.plugins]
    on = {*names, *(it.name for it in in_force(base))}
    clashes = [pair for pair in CLASHES if pair <= on]
    if not clashes:
        play_soundly(mix(base, names), names, seed)
        return
    with pytest.raises(ludo_kit.RulesetError) as raised:
        mix(base, names)
    told = [set(fault.message.split("`")) for fault in but_the_decks(raised.value.faults)]
    assert all(any(pair <= words for pair in clashes) for words in told)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "names"),
    [("ludo_fighters", COMPILED_MIX), ("team_up", OTHER_MIX), ("classic", SWAPPING_MIX)],
)
def test_a_big_mix_conforms(base, names):
    assert_conforms(ludo_kit.load(base, include=names), native=False)


@pytest.mark.slow
def test_a_big_mix_plays_alike_on_both_engines():
    # The compiler works each of these three values out once, and holds it in a variable.
    held = """
        on land if foremost(p for p in pieces).step + 1 in (5, 6)
          and foremost(p for p in pieces).shielded == 0 then roll again
    """
    changes = {"round_limit": {"turns": 100}, "held": {"hook": held}}
    rules = ludo_kit.load("ludo_fighters", include=COMPILED_MIX, rules=changes)
    python, native = (
        ludo_kit.simulate(rules, 10, seed=1, engine=name, workers=1)
        for name in ("python", "native")
    )
    assert native.engine == "native"
    assert results_of(native).tally == results_of(python).tally


@pytest.mark.parametrize("pair", [sorted(pair) for pair in CLASHES], ids="+".join)
def test_a_clash_is_refused_in_any_order_and_at_any_level(pair, write, faults):
    def asking_for(name):
        section = "rules" if name in CLASSIC.rules else "plugins"
        return f"include: [{name}]" if name in FILES else f"{section}: {{{name}: on}}"

    for first, second in permutations(pair):
        write(f"extends: team_up\n{asking_for(first)}", "parent.yaml")
        write(asking_for(second), "ours.yaml")
        for text in asking_for(second), "include: [ours.yaml]":
            (fault,) = but_the_decks(faults(f"extends: parent.yaml\n{text}"))
            assert {first, second} <= set(fault.message.split("`"))
            assert second in fault.excerpt  # the later of the two


def test_the_side_kick_goes_straight_across_a_column():
    """The hook's arithmetic, against where the squares lie."""
    rules = ludo_kit.load("side_kick")
    board = map_of(rules.board)
    middles = {cell for route in board.routes.values() for cell in route[50:56]}
    for target in [*range(2, 57), *range(-12, 0)]:
        here = board.cell("red", target)
        for first in range(1, 52, 4):
            cells = {at: board.cell("green", at) for at in range(first, first + 4)}
            facing = [
                at
                for at, (x, y) in cells.items()
                if abs(x - here.column) + abs(y - here.row) == 2
                and ((x + here.column) / 2, (y + here.row) / 2) in middles
                and not {here, (x, y)} & middles
                and (x, y) not in board.tags["safe"]
            ]
            game = set_up(rules, red=[target - 1], green=list(cells))
            left = act(game, 1, f"{target - 1} to {target}").pieces["green"]
            assert [at for at in cells if at not in left and cells[at] != here] == facing


@pytest.mark.parametrize("names", [["pairs", "mines"], ["mines", "pairs"]])
def test_a_pair_shares_a_mine(names):
    game = set_up(mix("classic", names), {"square.i5.mine": 1}, red=[15, 15])
    assert act(game, 2, "15 to 17 as pair").position["red"] == (0, 0, 0, 0)


def test_a_pass_does_not_escape_the_huff():
    game = set_up(mix("classic", ["huff", "may_pass"]), red=[15, 15, 30], green=[6])
    assert act(game, 4, "stay").position["red"] == (0, 0, 0, 30)


def test_a_pass_ends_a_granted_count_too():
    game = act(set_up(with_hook("on land then grant 2", include="may_pass"), red=[3]), 1, "3 to 4")
    assert moves(game) == ["4 to 6", "stay"]
    assert act(game, "stay").turn == "yellow"


def test_a_stock_starts_at_its_option_and_runs_out():
    game = set_up(ludo_kit.load("rerolls", rules={"rerolls": {"each": 1}}), red=[15])
    assert game.state["yellow.rerolls"] == 1
    assert moves(act(game, 1, "reroll", 2)) == ["15 to 17"]


def test_the_cube_is_first_offered_after_the_opening_roll():
    game = ludo_kit.Game(ludo_kit.load("doubling_cube"), seed=1)
    opener = game.turn
    while game.turn == opener:
        assert "double" not in moves(game)
        game.play(game.legal_moves()[0])
    assert moves(game) == ["double", "no_double"]


@pytest.mark.slow
def test_the_cube_conforms():
    assert_conforms("doubling_cube", native=False)
