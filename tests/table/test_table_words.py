"""What the table tells players: of their moves, of what happened and why, and of who came where."""

import random
import re
from dataclasses import dataclass

import pytest
from table_support import rolled

import ludo_kit
from ludo_kit.drawing.look import look_of
from ludo_kit.game.model import session_of
from ludo_kit.table.play.buttons import buttons_view
from ludo_kit.table.play.metadata import wording_for
from ludo_kit.table.play.standings import final_places
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.table.play.views import state_view

ECHOED = ["move", "roll", "opening", "trace"]
PAIRS = ludo_kit.loads("extends: classic\ninclude: [pairs]")
SHORT_CUT = ludo_kit.loads("extends: classic\nrules: {cut: {hook: on arrive then jump to home}}")
RESTART = ludo_kit.loads("extends: classic\nrules: {a: {hook: on capture then send victim to 1}}")


def view(game):
    return state_view(StoredGame("", game))


def buttons(game):
    offered = buttons_view(session_of(game), wording_for(game))
    return [f"{move['title']} {move['caption']}" for move in offered]


def told(game):
    return {it["says"]: it["because"] for event in view(game)["log"] for it in event["table_lines"]}


@pytest.mark.parametrize(
    ("ruleset", "red", "green", "die", "offered"),
    [
        ("classic", [18], [], 6, ["Piece in play walks 6", "New piece comes out"]),
        (
            "classic",
            [53, 17, 2],
            [8],
            4,
            ["Front piece reaches home", "Middle piece captures Green", "Back piece walks 4"],
        ),
        ("parchis", [20], [6], 3, ["Piece in play captures Green and earns 20 more"]),
        ("parchis", [72, 72, 72, 20], [], 6, ["Piece in play walks 7"]),
        ("danish", [19], [9], 3, ["Piece in play is sent back to the yard"]),
        ("danish", [55], [], 4, ["Piece in play turns round at home"]),
        (SHORT_CUT, [20], [], 3, ["Piece in play jumps home"]),
        (RESTART, [17], [8], 4, ["Piece in play captures Green"]),
        ("danish", [2], [], 3, ["Piece in play jumps 7 ahead"]),
        (
            "snakes_and_ladders",
            [84],
            [],
            3,
            ["Piece on 84 goes to 87 and slides down a snake to 24"],
        ),
        ("snakes_and_ladders", [0], [], 4, ["New piece goes to 4 and climbs a ladder to 14"]),
    ],
)
def test_a_button_names_the_piece_and_the_deed(ruleset, red, green, die, offered):
    game = rolled({"red": red, "green": green}, die, ruleset=ruleset)
    assert sorted(buttons(game)) == sorted(offered)


@pytest.mark.parametrize(
    ("ruleset", "red", "green", "die", "says", "rule"),
    [
        ("parchis", [20], [6], 3, "Red earns 20 more", "capture_counts_twenty"),
        ("parchis", [72, 72, 72, 20], [], 6, "Red walks 7 for a count of 6", "six_counts_seven"),
        ("danish", [19], [9], 3, "Red is sent back to the yard", "globes_protect"),
        ("danish", [55], [], 4, "Red turns round at home", "bounce_back"),
        ("classic", [19], [9], 3, "Green is safe there", "safe_squares"),
        (PAIRS, [10, 10], [], 3, "Red takes another piece along", "pairs"),
        ("snakes_and_ladders", [84], [], 3, "Red slides down a snake to 24", None),
    ],
)
def test_what_would_surprise_is_told_with_its_rule(ruleset, red, green, die, says, rule):
    game = rolled({"red": red, "green": green}, die, ruleset=ruleset)
    game.play(game.legal_moves()[-1])
    assert told(game)[says] == (game.ruleset.rules[rule].says if rule else "")


def test_a_button_says_what_describe_says():
    game = rolled({"red": [53, 17, 2], "green": [8]}, 4, ruleset="parchis")
    assert all(move["caption"].lower() == move["does"] for move in view(game)["moves"])


def test_a_button_names_the_owner_of_a_partners_piece():
    position = {"red": [57] * 4, "green": [], "yellow": [9, 5, 3, 2], "blue": []}
    game = rolled(position, 1, ruleset=ludo_kit.loads("extends: team_up\nroll_for: team"))
    titles = [move["title"] for move in view(game)["moves"]]
    assert titles[:2] == ["Yellow's front piece", "Yellow's 2nd piece"]


def test_names_reach_the_buttons_the_log_the_hint_and_the_list(table):
    game = rolled({"red": [28, 2], "yellow": [5]}, 3)
    game.metadata["names"] = {"red": "Ann", "yellow": "red"}
    id = table.load(game)
    state = table.state(id)
    assert (state["prompts"]["title"], state["status"]) == ("Ann's turn", "Ann to move")
    assert state["moves"][0]["caption"].startswith("captures red")
    assert table.act(id, "hint")["reason"].startswith("It captures red")
    said = [
        line["says"] for it in table.act(id, "move", move=0)["events"] for line in it["table_lines"]
    ]
    assert said[:2] == ["Ann walks 3", "Ann captures red"]
    assert re.fullmatch(r"Ann's \w+ knocks out red, who respawns at base", said[2])
    assert table.games()[0]["standing"] == "Turn 1, Ann to play"


def test_a_tap_on_a_piece_that_cannot_move_has_a_reply(table):
    game = rolled({"red": [57, 56, 10], "yellow": [5]}, 2, 5, plugins={"two_dice": True})
    prompts = table.state(table.load(game))["prompts"]
    red, exact = prompts["pieces"]["red"], game.ruleset.rules["exact_roll_to_finish"].says
    assert prompts["task"] == "Tap a piece"
    assert red["56"] == exact
    assert red["57"] == "This piece is at home."
    assert prompts["pieces"]["yellow"]["5"] == "It is Red's turn."


def test_a_surprise_is_foretold():
    game = rolled({"red": [19, 2], "green": [9]}, 3, ruleset="danish")
    warnings = [offer["warnings"] for offer in view(game)["moves"]]
    assert sorted(warnings) == [[], [game.ruleset.rules["globes_protect"].says]]


def test_a_lost_die_and_a_throw_of_nothing_say_why():
    game = rolled({"red": [54], "green": []}, 1, 5, plugins={"two_dice": True})
    game.play("54 to 55")
    assert game.ruleset.rules["exact_roll_to_finish"].says in told(game)["Red cannot play 5"]
    game = ludo_kit.Game("royal_ur")
    game.roll(0)
    assert told(game)["Light cannot move"] == "A roll of 0 moves nothing."


@pytest.mark.parametrize("name", ["classic", "ludo_fighters", "parchis", "backgammon"])
def test_each_lost_roll_in_the_log_keeps_the_reason_that_it_had_then(name):
    game, chance, then = ludo_kit.Game(name, seed=1), random.Random(3), []
    while not game.over and (len(game.history) < 150 or len(then) < 3):
        moves = game.legal_moves()
        events = game.play(chance.choice(moves)) if moves else game.roll()
        if any(event.kind == "pass" for event in events):
            then.append({why.says for why in game.why()})
    log = state_view(StoredGame("", game))["log"]
    now = [event["table_lines"][0]["because"] for event in log if event["kind"] == "pass"]
    assert any(now)
    for because, sentences in zip(now, then[-len(now) :], strict=True):
        assert sorted(because.split()) == sorted(" ".join(sentences).split())


STEP = r"\b(to|on|from|step) \d+\b(?! past the start)"


@pytest.mark.parametrize("name", ludo_kit.presets())
def test_no_step_is_named_that_the_board_does_not_show(name):
    game, chance, said = ludo_kit.Game(name, seed=1), random.Random(3), []
    while not game.over and len(game.history) < 150:
        said += buttons(game) if len(game.history) % 5 == 0 else []
        game.roll() if game.awaiting == "roll" else game.play(chance.choice(game.legal_moves()))
    steps = [text for text in [*said, *told(game)] if re.search(STEP, text)]
    assert bool(steps) == look_of(game.ruleset).numbered


def test_everyone_has_a_place_by_pieces_home_and_then_by_steps():
    position = {"red": [3], "green": [57, 57, 57, 55], "yellow": [50, 40], "blue": [57]}
    game = ludo_kit.Game("classic", position=position, turn="green")
    assert final_places(game) == {}
    game.roll(2)
    game.play("55 to 57")
    assert [*final_places(game).items()] == [("green", 1), ("blue", 2), ("yellow", 3), ("red", 4)]


def test_equals_share_a_place_ahead_of_one_who_resigned():
    position = {"red": [55], "green": [40], "yellow": [7], "blue": [3, 4]}
    game = rolled(position, 2, ruleset="classic", rules={"first_piece_home_wins": True})
    game.resign("green")
    game.play("55 to 57")
    assert final_places(game) == {"red": 1, "yellow": 2, "blue": 2, "green": 4}


def test_partners_share_a_place():
    position = {"red": [57, 57, 57, 55], "green": [40], "yellow": [57] * 4, "blue": []}
    game = rolled(position, 2, ruleset="team_up")
    game.play("55 to 57")
    assert final_places(game) == {"red": 1, "yellow": 1, "green": 2, "blue": 2}


@dataclass(frozen=True)
class Echo:
    """It speaks after each roll."""

    @ludo_kit.hookimpl
    def on_event(self, event):
        for kind in ECHOED if hasattr(event, "dice") and event.kind == "roll" else ():
            yield ludo_kit.Event(kind, says=f"a {kind}")


def test_a_plugins_event_may_have_the_kind_of_one_of_the_games(open_table):
    table = open_table("classic", plugins=[Echo])
    game = table.start()
    events = table.act(game, "roll")["events"]
    assert [it["kind"] for it in events if it.get("table_custom")] == ECHOED
    assert sum(map(sum, table.get(f"games/{game}/rolls")["counts"].values())) == 1
    draft = "extends: classic\nplugins: {echo: on}"
    log = table.post("draft/try", draft=draft, scene={"play": ["roll 3"]})["log"]
    assert {f"A {kind}" for kind in ECHOED} <= {line["says"] for line in log}
