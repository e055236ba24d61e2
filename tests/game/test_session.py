"""Looking at a game changes nothing, and neither does failing."""

import copy
import pickle
import random
from dataclasses import dataclass, fields
from typing import Any, Final, get_origin

import pytest

import ludo_kit
from ludo_kit import Event, Game, RuleError, hookimpl
from ludo_kit.core.machine import Machine
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.machines.with_events import EventMachine
from ludo_kit.ruleset.model import program_of
from playing import act, changed, play_on, seen, set_up, with_hook

BROKEN = set()


@dataclass(frozen=True)
class Fragile:
    @hookimpl
    def on_event(self, event):
        if "on_event" in BROKEN:
            raise OSError("the printer is gone")
        return [Event("echo")] if event.kind == "move" else None

    @hookimpl
    def on_land(self, table, move):
        table.send(move.piece, min(57, move.target + 1))
        if "on_land" in BROKEN:
            raise OSError("the printer is gone")


@dataclass(frozen=True)
class Steady:
    @hookimpl
    def on_land(self, table):
        table.emit("landed")


@dataclass(frozen=True)
class Fickle:
    @hookimpl
    def on_land(self, table):
        if random.random() < 0.5:
            table.roll_again()


@pytest.mark.parametrize("trace", [False, True])
@pytest.mark.parametrize("look", [Game.why, Game.copy, str, pickle.dumps])
def test_looking_and_then_undoing_keeps_the_past(look, trace):
    game = Game(
        "ludo_fighters", position={"red": [2], "yellow": []}, turn="red", seed=1, trace=trace
    )
    act(game, 6, "2 to 8", 6, "8 to 14", 6)
    past = []
    for number in range(90):
        past.append(game.events)
        play_on(game, 1, number)
    while past:
        look(game)
        game.undo()
        assert game.events == past.pop()


def test_a_reseeded_copy_keeps_its_past_through_a_save_and_an_undo(tmp_path):
    game = play_on(Game("ludo_fighters", seed=1), 500)
    twin = play_on(game.copy(seed=2), 100).copy(seed=3)
    assert len({event.weapon for event in game.events if event.kind == "gun_fight"}) > 1
    for undone in 1, 150:
        for _ in range(undone):
            twin.undo()
        play_on(twin, 60).save(tmp_path / "game.json")
        assert seen(Game.load(tmp_path / "game.json")) == seen(twin)
    assert twin.events[:300] == game.events[:300]


@pytest.mark.parametrize("hook", ["on_event", "on_land"])
def test_a_hook_that_starts_to_fail_leaves_the_game_as_it_was(hook, tmp_path):
    game = act(set_up(ludo_kit.load("classic", plugins=[Fragile]), red=[5]), 2, "5 to 7", 1, 3)
    before = seen(game)
    BROKEN.add(hook)
    try:
        with pytest.raises(RuleError, match=r"`fragile`.*printer"):
            game.play("8 to 11")
        game.save(tmp_path / "game.json")
    finally:
        BROKEN.clear()
    assert seen(game) == before == seen(Game.load(tmp_path / "game.json", plugins=[Fragile]))
    assert act(game, "8 to 11").position["red"][-1] == 12


def test_ctrl_c_inside_an_action_leaves_the_game_as_it_was(monkeypatch):
    game = act(set_up(red=[5]), 2)
    before = seen(game)

    def interrupt(self):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(EventMachine, "_tell_turn", interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.play("5 to 7")
    assert seen(game) == before


@pytest.mark.parametrize("look", [Game.why, Game.undo])
def test_a_plugin_with_chance_of_its_own_is_named(look):
    random.seed(1)
    rules = ludo_kit.load("classic", plugins={"steady": Steady, "blocks": True, "fickle": Fickle})
    game = play_on(set_up(rules, red=[1, 2, 3], yellow=[1, 2, 3]), 60)
    before = game.pieces, game.events
    with pytest.raises(RuleError, match=r"`fickle` does not play alike.*table\.random") as raised:
        look(game)
    assert (raised.value.rule, (game.pieces, game.events)) == ("fickle", before)


@pytest.mark.parametrize("plugins", [[], [Steady]])
def test_a_bug_in_the_engine_is_not_blamed_on_a_rule(plugins, monkeypatch):
    game = act(set_up(ludo_kit.load("classic", plugins=plugins), red=[5]), 6)
    monkeypatch.setattr(EventMachine, "_tell_roll_again", lambda self, rule: [][0])
    with pytest.raises(IndexError):
        game.play("5 to 11")
    assert game.awaiting == "move"


def test_a_copy_of_a_ruleset_is_whole():
    rules = ludo_kit.load("classic", plugins={"blocks": {"size": 3, "enabled": False}})
    assert copy.copy(rules) is copy.deepcopy(rules) is copy.deepcopy(Game(rules)).ruleset is rules
    results = list(map(str, ludo_kit.check(rules)))
    for other in pickle.loads(pickle.dumps(rules)), pickle.loads(pickle.dumps(Game(rules))).ruleset:
        assert list(other.plugins.values()) == list(rules.plugins.values())
        assert list(map(str, ludo_kit.check(other))) == results


def test_a_pickled_game_goes_on_tracing():
    game = play_on(Game("classic", seed=1, trace=True), 20)
    assert play_on(pickle.loads(pickle.dumps(game)), 20).events == play_on(game, 20).events


def test_changing_a_plugins_options_changes_no_ruleset(tmp_path):
    game = Game("ludo_fighters", seed=1)
    game.save(tmp_path / "before.json")
    game.ruleset.plugins["gun_fight"].options["weapons"]["pistol"] = 99
    game.ruleset.plugins["gun_fight"].options.clear()
    game.save(tmp_path / "after.json")
    assert (tmp_path / "after.json").read_bytes() == (tmp_path / "before.json").read_bytes()


@pytest.mark.parametrize("bot", ["lumi", "lumi:hard"])
def test_lumi_passes_over_a_move_on_which_a_rule_fails(bot):
    rules = with_hook("on land if move.origin == 28 then grant 1 / 0")
    game = act(set_up(rules, red=[10, 28, 40], yellow=[5]), 3)
    assert ludo_kit.choose(game, bot).origin != 28
    assert ludo_kit.hint(game).move.origin != 28


# What `copy_from` need not carry: each is set before it is next read.
SET_AFRESH = {"piece", "choices", "_phase", "_rule", "_effect_phases", "_preferring"}
SET_AFRESH |= {"_backward_by", "_played_on_by", "_banked", "_clash_spared_by", "_dropped"}
SET_AFRESH |= {"_mover_sent_by", "_offered", "_walks", "_work"}
SET_AFRESH |= {"_homecomings_due", "_results_due", "_arguments_due", "_rest", "_total_waits"}


SETTINGS = "_track owners enabled plugins _turn_starts _luck _clashes".split()
SETTINGS += ["_moves_add_counts", "_splits_counts", "_roll_off_winner"]
SCRATCH = "fired _candidates _order _evaluated_in _round _found".split()
STATE = {
    field.name
    for field in fields(Machine)
    if get_origin(field.type) is not Final and field.type is not Any  # `Any` is features' scratch
}


@pytest.fixture(scope="module")
def program():
    house = {"hook": "on land then grant roll.streak, ask more", "state": ["game.n"]}
    return program_of(changed(deck={"copies": 4, "deal": [2]}, rules={"house": house}))


@pytest.mark.parametrize("name", sorted(STATE - {*SETTINGS, *SCRATCH, *SET_AFRESH}))
def test_copy_from_carries_every_field(program, name):
    one, other = (program.new_machine(Machine, range(4)) for _ in range(2))
    for waiting in "_rolled", "_granted", "_questions_due":
        setattr(one, waiting, 1)
    if name in ("steps", "squares", "crowds", "progress"):
        one.place(0, 5)
    elif isinstance(getattr(one, name), list):
        getattr(one, name)[0] += 1
    else:
        setattr(one, name, 1 if name in ("_rolled", "_granted") else getattr(one, name) + 1)
    assert getattr(other, name) != getattr(one, name)
    other.copy_from(one)
    assert getattr(other, name) == getattr(one, name)


@pytest.mark.parametrize("actions", [300, 3000])
def test_an_undo_replays_a_bounded_number_of_actions(actions, monkeypatch):
    game = play_on(set_up(with_hook("on home then send piece to yard"), red=[]), actions)
    history, taken, take = game.history, [], NamedMachine.take
    monkeypatch.setattr(NamedMachine, "take", lambda *given: taken.append(1) or take(*given))
    game.undo()
    assert 0 < len(taken) <= 256
    for _ in range(99):
        game.undo()
    assert len(taken) <= 2 * 256 + 99 * 33
    for _ in range(100):
        game.redo()
    assert game.history == history
