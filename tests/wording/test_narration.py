"""What players read of moves and events."""

import pickle
import random
from dataclasses import dataclass

import pytest
import yaml

import ludo_kit
from ludo_kit import Event, Game, hookimpl
from ludo_kit.game import consequences
from ludo_kit.game.events import FIELDS, is_built_in
from ludo_kit.game.model import session_of
from ludo_kit.game.narration import lines_of
from ludo_kit.game.session import Session
from ludo_kit.game.why import with_reasons_for_passes
from ludo_kit.wording import wording_of
from playing import act, set_up, step, told, with_hook

# Said only of a move to come, or of its victim or the game once it has been played.
FORETOLD = {"land_on_tag", "end_in_yard", "chance", "attack", "send", "swap", "end_turn", "win"}


def log(game, names=None):
    words = wording_of(game.ruleset, names)
    return [words.text(it.fact) for lines in lines_of(game.events, game.ruleset) for it in lines]


@pytest.mark.parametrize("name", ["classic", "danish", "parchis", "goose", "backgammon"])
def test_a_move_is_told_in_the_words_that_foretold_it(name):
    game, chooser = Game(name, seed=5), random.Random(5)
    words, seen = wording_of(game.ruleset), set()
    while not game.over and len(game.history) < 300:
        if not game.legal_moves():
            step(game, chooser)
            continue
        move = chooser.choice(game.legal_moves())
        facts, described = (
            consequences.consequences(session_of(game), move).facts,
            game.describe(move),
        )
        lines = lines_of(game.play(move), game.ruleset)
        after = "; ".join(words.text(line.fact) for some in lines for line in some)
        for fact in (fact for fact in facts if fact.id not in FORETOLD):
            assert words.text(fact) in described
            assert words.text(fact) in after
            seen.add(fact.id)
    assert len(seen) > 1


def test_the_terminal_adds_the_steps_that_moves_are_typed_with():
    game = act(set_up(red=[28], yellow=[5]), 6, "0 to 1", 3, "28 to 31")
    assert told(game).splitlines() == [
        "red rolls 6, brings a piece out (0 to 1), earns another roll (extra_roll_on_six)",
        "red rolls 3, walks 3 (28 to 31), captures yellow",
    ]
    assert "red walks 3" in log(game)


def test_a_backward_walk_says_so_before_and_after():
    game = act(set_up(with_hook("on offer then offer backward"), red=[7]), 2)
    assert game.describe("7 to 5") == "walks 2 back"
    assert "red walks 2 back" in " ".join(log(act(game, "7 to 5")))


def test_a_later_place_is_no_win():
    position = {"red": [57, 57, 57, 56], "green": [57, 57, 57, 56], "blue": []}
    game = Game(
        ludo_kit.load("classic", rules={"h": {"hook": "on win then play on"}}),
        position=position,
        turn="red",
    )
    act(game, 1, "56 to 57", 1)
    assert game.describe("56 to 57") == "reaches home and takes 2nd place"


def test_what_a_rule_does_as_a_turn_begins_is_told():
    game = set_up(with_hook("on turn then grant 2"), red=[5])
    assert "red earns 2 more" in told(game)


def test_each_move_is_tried_once_for_a_state(monkeypatch):
    game = act(set_up(red=[28], yellow=[5]), 6)
    tried, apply = [], Session.apply
    monkeypatch.setattr(Session, "apply", lambda *call: tried.append(call[1]) or apply(*call))
    game.view(), game.view(), game.describe("0 to 1")
    assert tried == game.legal_moves()


def test_an_equal_move_in_another_state_is_tried_again():
    hook = "on roll if roll.total == 1 then add 2\non land if roll.total == 1 then end turn"
    game = act(set_up(with_hook(hook), red=[4]), 2)
    move = game.legal_moves()[0]
    assert game.describe(move) == "walks 2"
    game.undo()
    game.roll(1)
    assert game.describe(move) == "ends the turn"


def test_a_plugins_sentence_takes_names_and_is_still_plain_text():
    game = act(set_up("ludo_fighters", red=[28], yellow=[5]), 3, "28 to 31")
    [fight] = [event for event in game.events if event.kind == "gun_fight"]
    says = f"red's {fight.weapon} knocks out yellow, who respawns at base"
    assert (
        str(fight) == fight.says == yaml.safe_load(yaml.safe_dump(fight.to_dict()))["says"] == says
    )
    assert str(pickle.loads(pickle.dumps(fight))) == says
    assert says.replace("yellow", "Bo") in log(game, {"yellow": "Bo"})


def test_a_plugins_own_text_is_left_as_it_is_even_under_a_built_in_kind():
    @dataclass(frozen=True)
    class Cheer:
        @hookimpl
        def on_event(self, event):
            if event.kind == "move":
                yield Event("capture", says="red {cheers}")
                yield Event("move", player="red")

    game = act(set_up(ludo_kit.load("classic", plugins=[Cheer]), red=[4]), 1)
    assert game.describe("4 to 5") == "walks 1"
    assert log(act(game, "4 to 5"), {"red": "Ann"})[2:5] == [
        "Ann walks 1",
        "red {cheers}",
        "Ann: move",
    ]


def test_an_event_and_its_notes_keep_the_text_that_programs_know():
    game = act(set_up(with_hook("on arrive then jump to 30\non land then grant 2"), red=[5]), 1)
    [move] = [event for event in game.play("5 to 30") if event.kind == "move"]
    again = pickle.loads(pickle.dumps(move))
    assert str(again).startswith("red moves 5 to 30; red jumps from 6 to 30: ")
    assert [note.says for note in again.notes] == ["red jumps from 6 to 30", "red is granted 2"]


def test_a_walk_that_is_not_its_count_still_names_its_square_on_a_numbered_board():
    game = act(set_up("goose", red=[0]), (3, 6), "0 to 26")
    assert "red goes to 26 for a count of 9" in log(game)


def test_a_plugins_events_do_not_make_the_next_turns_chance_the_moves():
    rules = with_hook("on turn then set game.n = random(6)", state=["game.n"])
    rules = ludo_kit.load(rules, plugins=["gun_fight"])
    game = act(set_up(rules, red=[28], yellow=[5]), 3)
    assert game.describe("28 to 31") == "captures yellow"


def test_a_plugins_event_under_a_built_in_kind_is_not_taken_for_the_games_own():
    @dataclass(frozen=True)
    class Echo:
        @hookimpl
        def on_event(self, event):
            return [Event(kind, says="echo") for kind in FIELDS]

    def read(game):
        session = session_of(game)
        events = filter(is_built_in, with_reasons_for_passes(session, 10**6))
        return game.view(), session.actors(), [(it, it.because) for it in events]

    plain, echoed = (
        act(set_up(ludo_kit.load("classic", plugins=plugins), red=[4]), 1, "4 to 5", 2, 3)
        for plugins in ([], [Echo])
    )
    assert read(echoed) == read(plain)


def test_what_happens_to_two_pieces_at_once_is_told_once():
    game = act(set_up(red=[28], yellow=[5, 5]), 3, "28 to 31")
    assert told(game).count("captures") == 1
    assert "(2 times)" in told(game)


def test_the_reasons_for_passes_are_the_same_whenever_they_were_worked_out():
    def reasons(game):
        events = with_reasons_for_passes(session_of(game), 12)
        return [event.because for event in events if event.kind == "pass"]

    game, chooser, found = set_up(red=[55, 57, 57, 57], yellow=[]), random.Random(2), set()
    for number in range(30):
        game.undo() if game.over or number % 4 == 3 else step(game, chooser)
        assert reasons(game) == reasons(Game.loads(game.dumps()))
        found.update(reasons(game))
    assert len(found) == 2
