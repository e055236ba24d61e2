import copy
import pickle
from dataclasses import dataclass

import pytest

import ludo_kit
from ludo_kit import Game, IllegalAction, Move, RuleError
from playing import ROOT, act, changed, moves, play_on, seen, set_up, told, with_hook

LAP = """on offer if move.origin <= 51 and move.origin + move.count > 51 then offer another_lap
         on aim if move.way is another_lap then lap"""
REROLL = """on decide if player.rerolls < 1 then offer reroll
            on choose if move.way is reroll then set player.rerolls += 1, drop counts, roll again"""
SHIELD = """on decide for p in pieces if p.step in 1..51 and p.shielded == 0
            then offer shield with p
            on choose if move.way is shield then set piece.shielded = 1, set player.used += 1"""
DUEL = "on clash if random(2) == 1 then spare, send piece to yard"
EXAMPLES = ROOT / "examples"


def rerolls():
    return with_hook(REROLL, state=["player.rerolls"])


def test_a_way_is_one_more_move_for_the_same_piece_and_count():
    rules = changed(rules={"lap": {"hook": LAP, "ways": {"another_lap": "Go round again"}}})
    game = act(set_up(rules, red=[50]), 5)
    assert moves(game) == ["50 to 3 as another_lap", "50 to 55"]
    assert game.describe(game.legal_moves()[1]).startswith("Go round again")
    with pytest.raises(IllegalAction, match="50 to 3 as another_lap"):
        game.play("50 to 3")
    assert game.play("50 to 3 as another_lap")[0].way == "another_lap"


def test_a_way_may_have_any_name_works_from_the_yard_and_is_named_by_why():
    hook = """on offer then offer home, offer safe on aim if move.way is home then walk 9
              on check if move.way is safe then forbid"""
    game = act(set_up(with_hook(hook), red=[]), 6)
    assert moves(game) == ["0 to 1", "0 to 9 as home"]
    assert str(game.why()[0]).startswith("0 by 6 as safe: ")


def test_a_move_is_a_plain_record_with_its_way():
    plain, other = act(set_up(with_hook("on offer then offer jog"), red=[5]), 1).legal_moves()
    assert tuple(other) == ("red", 0, 5, 6, 1, (), False, "jog", False, 0, None, None, None)
    assert (plain.way, other.way, plain == other) == (None, "jog", False)
    assert Move(*other) == other
    for twin in (
        copy.copy(other),
        copy.deepcopy(other),
        pickle.loads(pickle.dumps(other)),
        other._replace(),
    ):
        assert (twin, twin.way) == (other, "jog")
    assert other._replace(way=None) == plain == tuple(plain)


def test_a_choice_walks_nothing_and_spends_no_count():
    game = act(set_up(rerolls(), red=[5]), 1)
    assert game.legal_moves()[1] == Move("red", -1, 0, 0, 0, way="reroll")
    assert [event.kind for event in game.play("reroll")] == ["choice", "roll_again"]
    assert moves(act(game, 2)) == ["5 to 7"]


def test_pass_is_added_only_without_a_walk_and_does_what_no_offer_would():
    game, plain = act(set_up(rerolls(), red=[]), 1), act(set_up(red=[]), 1)
    assert moves(game) == ["pass", "reroll"]
    assert game.play("pass")[1:] == plain.events[-2:]


def test_a_choice_about_a_piece_evaluates_the_counts_anew(tmp_path):
    rules = with_hook(SHIELD, state=["piece.shielded", "player.used"])
    game = act(set_up(rules, red=[17, 17], yellow=[3]), 1)
    assert moves(game) == ["17 to 18", "shield with red 17", "shield with yellow 3"]
    assert game.legal_moves()[-1] == Move("yellow", 0, 3, 3, 0, way="shield")
    act(game, "shield with yellow 3", "shield with red 17").save(tmp_path / "game.json")
    assert (game.counts, game.state["red.used"], game.state["yellow.0.shielded"]) == ((1,), 2, 1)
    assert moves(game) == ["17 to 18", "17 to 18", "shield with red 17"]
    assert seen(Game.load(tmp_path / "game.json")) == seen(game)


def test_prefer_and_legal_never_see_a_choice_and_decide_knows_the_walks():
    hook = """on check then prefer 5 on legal then set turn.n += 1
              on decide if turn.moves == 2 and turn.n == 2 then offer wave
              on choose if piece.step == yard then send piece to 9"""
    game = act(set_up(with_hook(hook, state=["turn.n"]), red=[5, 7]), 1)
    assert moves(game) == ["5 to 6", "7 to 8", "wave"]
    assert act(game, "wave").position["red"] == (0, 0, 5, 7)


@pytest.mark.parametrize("bot", ["random", "greedy", "leader", "lumi", "lumi:hard"])
def test_no_bot_takes_a_free_choice_for_ever(bot):
    rules = with_hook("on decide then offer wave", "quick")
    assert ludo_kit.simulate(rules, 1, players=2, bots=bot, seed=1, engine="python").unfinished == 0


def test_a_defender_who_wins_is_spared_with_the_rest_and_land_still_comes():
    rules = changed(
        rules={"duel": {"hook": f"{DUEL} on land if move.captures == 1 then emit one"}},
        examples=[
            {
                "position": {"red": [28], "yellow": [5, 5, 5]},
                "draws": [2, 1],
                "play": ["roll 3", "28 to 31"],
                "expect": {"position": {"red": [], "yellow": [5, 5]}},
            }
        ],
    )
    (result,) = ludo_kit.check(rules)
    assert result.passed, result
    told = [event.kind for event in result.game.events[2:-1]]
    assert told == ["move", "capture", "send", "spare", "spare", "one"]
    assert seen(pickle.loads(pickle.dumps(result.game))) == seen(result.game)


def test_without_a_clash_a_mover_that_leaves_still_captures_them_all():
    rules = with_hook(
        "on capture then send piece to 1 on land for p in pieces_at(2) then capture p"
    )
    assert act(set_up(rules, red=[28], yellow=[5, 5]), 3, "28 to 31").position["yellow"] == (0,) * 4


def test_a_fixed_draw_must_fit():
    example = {"draws": [3], "play": ["roll 1"], "expect": {"turn": "red"}}
    (result,) = ludo_kit.check(
        changed(rules={"h": {"hook": "on roll then grant random(2)"}}, examples=[example])
    )
    assert "draw 1 is given as 3" in result.faults[0].message


def lottery(seed=1):
    return Game(with_hook("on roll then set game.n = random(1000000)", state=["game.n"]), seed=seed)


def test_draws_leave_the_dice_alone_and_are_kept_by_undo_copies_and_saves(tmp_path):
    game = play_on(lottery(), 80)
    assert game.events == play_on(Game("classic", seed=1), 80).events
    twin = game.copy(seed=2)
    twin.save(tmp_path / "game.json")
    games = [game, twin, Game.load(tmp_path / "game.json")]
    for _ in range(40):
        assert len({one.state["game.n"] for one in games}) == 1
        for one in games:
            one.undo()
    states = [play_on(one, 40).state for one in games]
    assert states[1] == states[2] != states[0] == play_on(lottery(), 80).state


@pytest.mark.slow
def test_nothing_that_a_player_or_a_bot_is_shown_foretells_a_draw():
    outcomes, said, picks = set(), set(), set()
    for seed in range(12):
        game = Game(
            with_hook(DUEL), position={"red": [28, 3], "yellow": [5]}, turn="red", seed=seed
        )
        game.roll(3)
        said.add(game.describe(game.legal_moves()[0]))
        picks.add(ludo_kit.hint(game))
        outcomes.add(act(game, "28 to 31").position["red"])
    assert (len(outcomes), len(picks), said) == (2, 1, {"attacks yellow and takes a chance"})


def test_the_fair_fight_is_told_truly():
    rules = ludo_kit.load("classic", plugins=[EXAMPLES / "fair_fight.py"])
    endings = set()
    for seed in range(25):
        game = act(Game(rules, position={"red": [28], "yellow": [5]}, turn="red", seed=seed), 3)
        events = {event.kind: event for event in game.play("28 to 31")}
        attack, defence = events["shots"].numbers
        lost = defence > attack
        assert ("capture" in events, "outgunned" in str(events["shots"])) == (not lost, lost)
        assert (game.position["red"][-1], game.position["yellow"][-1]) == (
            (0, 5) if lost else (31, 0)
        )
        assert ("The defender was quicker" in told(game)) == lost
        endings.add(lost)
    assert endings == {True, False}


def test_a_power_up_is_shown_picked_up_and_used_by_choice():
    game = set_up(ludo_kit.load("classic", plugins=[EXAMPLES / "power_ups.py"]), red=[3])
    assert game._repr_svg_().count("🚀") == 8
    act(game, 2, "3 to 5", 1, 1)
    assert (game._repr_svg_().count("🚀"), "Rockets 1" in str(game)) == (7, True)
    assert (moves(game), act(game, "fire").counts) == (["5 to 6", "fire"], (1, 5))


def test_a_file_may_put_a_plugins_tag_elsewhere(write):
    file = write("extends: classic\nboard: {tags: {depot: [20]}}")
    board = ludo_kit.load(file, plugins=[EXAMPLES / "power_ups.py"]).board
    assert (board.tags("red", 5), board.tags("red", 20)) == ((), ("depot",))


def test_a_rule_file_calls_a_plugins_word_and_reads_its_option():
    rules = ludo_kit.load(
        EXAMPLES / "lookout/narrow_escapes.yaml", plugins=[EXAMPLES / "lookout/lookout.py"]
    )
    assert [result.passed for result in ludo_kit.check(rules)] == [True]
    hook = "on aim if blocks.holds(move.origin + blocks.size) then walk 1"
    assert moves(act(set_up(with_hook(hook, plugins=["blocks"]), red=[29], yellow=[5, 5]), 4)) == [
        "29 to 30"
    ]


@pytest.mark.slow
def test_the_example_plugins_play_alike_natively():
    files = [EXAMPLES / f"{name}.py" for name in ("lookout/lookout", "fair_fight", "power_ups")]
    rules = ludo_kit.load(EXAMPLES / "lookout/narrow_escapes.yaml", plugins=files)
    python, native = (
        ludo_kit.simulate(rules, 8, seed=1, engine=e, workers=1) for e in ("python", "native")
    )
    assert (native.engine, native.to_dict() | {"engine": "python"}) == ("native", python.to_dict())


WORDY = """
from dataclasses import dataclass
from ludo_kit import word

@dataclass(frozen=True)
class Mine:
    @word
    def half(self, table, step) -> int:
        return 10 // step
"""


def test_a_faulty_word_is_blamed_on_its_plugin(write, faults):
    rules = with_hook("on roll then grant mine.half(0)", plugins=[write(WORDY, "mine.py")])
    with pytest.raises(RuleError, match=r"mine.py:8.*ZeroDivision") as raised:
        set_up(rules, red=[5]).roll(1)
    assert raised.value.rule == "mine"
    (fault,) = faults("extends: classic", plugins=[write(WORDY.replace(" -> int", ""), "bare.py")])
    assert "`-> bool` or `-> int`" in fault.message
    text = "extends: classic\nrules: {h: {hook: on roll then grant mine.half}}"
    assert "write it as `mine.half(N)`" in faults(text, plugins=["mine.py"])[0].message


def test_each_effect_of_two_dice_has_a_true_sentence():
    game = act(
        set_up(ludo_kit.load("classic", plugins=["two_dice"]), red=[5]), (1, 1), "5 to 6", "6 to 7"
    )
    assert game.events[-1].because == "Doubles that were played earn another roll."
    act(game, (1, 1), "7 to 8", "8 to 9", (1, 1))
    assert {why.says for why in game.why()} == {
        "Too many doubles in a row are void, and end the turn."
    }
    assert "Two dice are rolled" not in told(game)


@pytest.mark.parametrize("partners", [False, True])
def test_partners_form_a_block_only_if_asked(partners):
    rules = ludo_kit.load("team_up", plugins={"blocks": {"partners": partners}})
    game = act(set_up(rules, red=[28], green=[17], yellow=[], blue=[43]), 3)
    assert moves(game) == ([] if partners else ["28 to 31"])


def test_on_event_can_read_the_state():
    @dataclass(frozen=True)
    class Tally:
        @ludo_kit.hookimpl
        def on_event(self, event, scene):
            if event.kind == "capture":
                yield ludo_kit.Event("tally", says=f"{scene.state['red.captures']} so far")

    game = act(set_up(ludo_kit.load("quick", plugins=[Tally]), red=[28], yellow=[5]), 3, "28 to 31")
    assert "1 so far" in told(game)


def test_choices_are_typed_at_the_prompt(write, cli):
    hook = " ".join(REROLL.split())
    write(f"extends: classic\nrules:\n  h:\n    state: [player.rerolls]\n    hook: {hook}")
    run = cli(
        "play rules.yaml --bots human,human --seed 1 --trace", typed="reroll\nundo\n1\nresign\n"
    )
    assert (run.status, run.out.count("chooses “Reroll”"), "resigns" in run.out) == (0, 2, True), (
        run
    )
    assert "on decide: offer reroll" in run.out
    assert "Winner:" in run.out
