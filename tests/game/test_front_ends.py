"""What a program needs to store, draw and serve a game."""

import copy
import json
import pickle
import re
import tomllib

import pytest

import ludo_kit
from ludo_kit import Game, IllegalAction, Move, RulesetError, UsageError, limits
from ludo_kit.board.model import map_of
from playing import ROOT

LUCKY = ludo_kit.loads("""
extends: classic
score: sum(p.step for p in player.pieces)
rules:
  luck:
    says: Every landing draws a prize.
    state:
      player.prize: {label: Prize, icon: P}
      square.trodden: {label: Trodden}
    ways: {hop: Hop there}
    hook: |
      on offer if move.origin in (10, 20) then offer hop
      on offer if move.origin == 20 then offer skip
      on check if move.origin >= 10 and not (move.way is hop or move.way is skip) then forbid
      on land then set player.prize = random(1000000), set square(move.target).trodden = 1
      on decide if turn.moves > 0 then offer rest
      on choose if move.way is rest then drop counts
""")


def rolled(*red, ruleset=LUCKY, seed=1):
    game = Game(ruleset, position={"red": red, "yellow": [5]}, turn="red", seed=seed)
    game.roll(3)
    return game


def played_on(game, actions):
    for _ in range(actions):
        game.roll() if game.awaiting == "roll" else game.play(game.legal_moves()[0])
    return game


def through_json(value):
    return json.loads(json.dumps(value))


def test_text_is_read_as_a_file_is():
    text = "\ufeffextends: classic\r\nname: Café\r\n"
    assert ludo_kit.loads(text).name == ludo_kit.loads(text.encode("utf-16")).name == "Café"
    assert ludo_kit.loads(text, rules={"must_capture": True}).rules["must_capture"].enabled
    with pytest.raises(RulesetError, match=r"chat:2:9: "):
        ludo_kit.loads("extends: classic\npieces: many", name="chat")
    with pytest.raises(RulesetError, match="size limit"):
        ludo_kit.loads(text + "#" * limits.FILE_BYTES)
    with pytest.raises(RulesetError, match="size limit"):
        Game.loads(" " * (limits.SAVE_BYTES + 1))
    with pytest.raises(RulesetError, match="`load` opens a path"):
        ludo_kit.loads(ROOT / "rulesets" / "classic.yaml")


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("extends: ours.yaml", "extends: classic"),
        ("extends: classic\ninclude: [ours.yaml]", "pieces: 3"),
        ("extends: classic\nboard: ours.yaml", (ROOT / "rulesets/boards/classic.yaml").read_text()),
    ],
    ids=["extends", "include", "board"],
)
def test_text_names_a_path_only_if_allowed(text, file, tmp_path, monkeypatch):
    (tmp_path / "ours.yaml").write_text(file)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RulesetError, match="a path cannot be used here"):
        ludo_kit.loads(text)
    assert ludo_kit.loads(text, folder=tmp_path).board.home == 57


def test_a_game_comes_back_from_its_text():
    game = rolled(10)
    game.play("rest")
    game.resign("yellow")
    assert game.history == ("roll 3", "move rest", "resign yellow")
    assert json.loads(game.dumps())["actions"] == list(game.history)
    assert (
        Game.loads(game.dumps()).events == Game.loads(game.dumps().encode()).events == game.events
    )


def test_redo_takes_each_undone_action_again():
    game = played_on(rolled(1, 2), 12)
    game.resign("red")
    whole, events = game.dumps(), game.events
    for _ in game.history:
        game.undo()
    game.roll(3)  # the same action keeps the rest
    before = game.events
    assert before + [event for _ in range(13) for event in game.redo()] == events
    assert game.dumps() == whole
    with pytest.raises(IllegalAction, match="nothing to redo"):
        game.redo()


def test_another_action_clears_what_was_undone():
    game = played_on(rolled(1, 2), 3)
    for _ in range(3):
        game.undo()
    game.play("rest")
    with pytest.raises(IllegalAction, match="nothing to redo"):
        game.redo()
    game.undo()
    game.redo()
    assert game.history == ("roll 3", "move rest")


def test_redo_keeps_draws_that_the_seed_would_not_give():
    first = played_on(rolled(1), 1)
    game = first.copy(seed=2)
    game.undo()
    by_hand = game.copy()
    game.redo()
    assert game.state == first.state != played_on(by_hand, 1).state


def test_a_reseeded_copy_cannot_redo_its_way_to_the_dice():
    game = played_on(rolled(1), 2)
    game.undo()
    assert game.copy().redo()[0].kind == "roll"
    with pytest.raises(IllegalAction, match="nothing to redo"):
        game.copy(seed=5).redo()


def test_metadata_goes_wherever_the_game_does():
    game = rolled(1, ruleset="classic")
    assert "metadata" not in json.loads(game.dumps())
    assert Game.load(ROOT / "tests/stored/format_1/classic.json").metadata == {}
    kept = {"names": {"Zoe\u0308": "\n\u0303", "Zof": "\ud83c"}, "stakes": [0.5, 2**70, None, True]}
    game.metadata.update(copy.deepcopy(kept))
    for twin in game.copy(), Game.loads(game.dumps()), pickle.loads(pickle.dumps(game)):
        assert twin.metadata == kept
        twin.metadata["names"].clear()
    game.undo()
    assert game.metadata == kept


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        ([{"red"}], "`metadata['x'][0]` is a set"),
        ({7: "Ann"}, "`metadata['x']` has the key 7"),
        (float("nan"), "`metadata['x']` is nan"),
        (json.loads("[" * 60 + "]" * 60), "nested over 50 deep"),
    ],
)
def test_metadata_that_is_not_json_is_refused(value, fault, tmp_path):
    game, file = rolled(1), tmp_path / "game.json"
    game.save(file)
    game.metadata["x"] = value
    with pytest.raises(UsageError, match=re.escape(fault)):
        game.save(file)
    assert Game.load(file).metadata == {}


@pytest.mark.parametrize("own", ["round 2", {"seen": {"red"}}, {"long": 10**5000}], ids=range(3))
def test_metadata_that_could_not_be_saved_cannot_be_assigned(own):
    game = rolled(1)
    game.metadata = {"round": 2}
    with pytest.raises(UsageError, match="metadata"):
        game.metadata = own
    assert Game.loads(game.dumps()).metadata == game.metadata == {"round": 2}


def test_numbers_in_metadata_keep_their_type():
    game = rolled(1)
    game.metadata = {"rating": 1500.0, "more": [1500, -0.0, 1e300, {"deep": 2.0}]}
    for twin in Game.loads(game.dumps()), pickle.loads(pickle.dumps(game)):
        assert repr(twin.metadata) == repr(game.metadata)


def test_a_view_does_not_copy_the_metadata():
    game = rolled(1, 10)
    game.metadata["uncopyable"] = (n for n in ())
    assert len(game.view()["moves"]) > 1


def test_no_save_is_written_that_is_too_large_to_read(monkeypatch):
    game = played_on(rolled(1), 200)
    roomy = len(game.dumps().encode())
    monkeypatch.setattr(limits, "SAVE_BYTES", roomy - 1)
    assert Game.loads(game.dumps()).history == game.history
    monkeypatch.setattr(limits, "SAVE_BYTES", roomy // 4)
    with pytest.raises(UsageError, match="size limit"):
        game.dumps()
    assert pickle.loads(pickle.dumps(game)).history == game.history
    with pytest.raises(UsageError, match="1,000 digits"):
        Game("classic", seed=10**5000)


def test_a_view_is_plain_json_with_all_that_is_shown():
    game = rolled(1, 10)
    game.play("1 to 4")
    game.roll(2)
    view = game.view()
    assert through_json(view) == view
    assert (view["turn"], view["awaiting"], view["counts"]) == ("yellow", "move", [2])
    assert (view["roll"], view["scores"]) == (
        {"player": "yellow", "dice": [2], "card": None},
        {"red": 14, "yellow": 5},
    )
    assert [(it["label"], it["value"], it["player"], it["square"]) for it in view["shown"]] == [
        ("Prize", game.state["red.prize"], "red", None),
        ("Trodden", 1, None, game.ruleset.board.square("red", 4)),
    ]
    assert [(move["text"], move["does"]) for move in view["moves"]] == [
        ("5 to 7", "takes a chance"),
        ("rest", "Rest"),
    ]


def test_a_view_is_the_same_whatever_chance_is_to_come():
    games = [rolled(1, 10, seed=seed) for seed in range(8)]
    assert len({json.dumps(game.view()) for game in games}) == 1
    assert len({played_on(game, 1).state["red.prize"] for game in games}) == 8


REBUILDS = {
    "list": through_json,
    "fields": lambda move: Move(*through_json(move)),
    "without its way": lambda move: through_json(move)[:7],
    "dict": lambda move: through_json(move._asdict()),
}


@pytest.mark.parametrize("rebuild", REBUILDS.values(), ids=list(REBUILDS))
def test_a_move_is_accepted_back_from_json(rebuild):
    for game in rolled(1, 10), rolled(28, ruleset="classic"):
        for move, entry in zip(game.legal_moves(), game.view()["moves"], strict=True):
            expected = game.copy().play(move)
            assert game.copy().play(rebuild(move)) == expected
            assert game.copy().play(entry) == game.copy().play(entry["text"]) == expected
            assert game.describe(rebuild(move)) == entry["does"]


def test_a_move_that_only_equals_a_legal_one_is_saved_as_that_one():
    game = rolled(5, ruleset="classic")
    game.play(Move("red", 0, 5.0, 8.0, 3.0))  # as a data frame gives it back
    assert Game.loads(game.dumps()).history == ("roll 3", "move 5 to 8 by 3 with piece 0")


def test_a_rebuilt_move_is_never_guessed_at():
    game = rolled(20)
    hop = game.legal_moves()[0]
    with pytest.raises(IllegalAction, match="could mean 20 to 23 as hop or 20 to 23 as skip"):
        game.play(through_json(hop)[:7])
    with pytest.raises(IllegalAction, match="`count` is 3, not 4"):
        game.play(hop._replace(count=4))
    for junk in None, 3, [], {"origin": 20}, [*hop[:5], 7], b"20 to 23", [[]] * 7:
        with pytest.raises(IllegalAction):
            game.play(junk)
    assert game.history == ("roll 3",)


@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_every_place_lies_on_the_board(preset):
    rules = ludo_kit.load(preset)
    board = pickle.loads(pickle.dumps(rules.board))
    squares, (width, height) = board.squares, board.size
    waiting = [board.point(p, 0, piece) for p in board.players for piece in range(rules.pieces)]
    design = map_of(board).design
    assert len(set(waiting)) == (len(board.players) if design.points else len(waiting))
    waiting = waiting if design.has_yards else []
    assert all(0 < x < width and 0 < y < height for x, y in [*waiting, *squares.values()])
    for player in board.players:
        assert f'fill="{board.colour(player)}"' in Game(rules).svg()
        for step in range(1, board.home + 1):
            assert board.point(player, step) == squares[board.square(player, step)]


def test_a_board_gives_its_geometry():
    board = ludo_kit.load("classic").board
    assert (board.size, board.point("Red", 1), board.square("Red", 1)) == (
        (15, 15),
        (1.5, 6.5),
        "b7",
    )
    assert board.point("red", 57) == (6.5, 7.5)
    assert ludo_kit.load("snakes_and_ladders").board.jumps[80] == 100
    with pytest.raises(UsageError, match=r"^there is no player `rde`; did you mean `red`"):
        board.square("rde", 1)
    with pytest.raises(UsageError):
        board.tags("rde", 1)
    with pytest.raises(UsageError, match="no step 58"):
        board.point("red", 58)
    with pytest.raises(UsageError, match="no piece -1"):
        board.point("red", 0, -1)


def test_the_version_is_the_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert ludo_kit.__version__ == project["version"]


@pytest.mark.slow
def test_a_dask_client_is_used_and_left_open():
    distributed = pytest.importorskip("distributed")
    alone = ludo_kit.simulate("quick", 6, seed=1, engine="python", workers=1)
    in_process = {"processes": False, "n_workers": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp", **in_process) as cluster:
        with distributed.Client(cluster, set_as_default=False) as client:
            for given in client, client, cluster:
                summary = ludo_kit.simulate("quick", 6, seed=1, engine="python", cluster=given)
                assert summary.wins == alone.wins
        for given in client, 8786:
            with pytest.raises(UsageError, match="`cluster` must be"):
                ludo_kit.simulate("quick", 6, engine="python", cluster=given)


def test_a_move_is_not_said_to_earn_a_roll_that_was_owed_already():
    text = "extends: classic\nrules: {ones: {hook: on roll if roll.total == 1 then roll again}}"
    game = ludo_kit.Game(ludo_kit.loads(text), position={"red": [9], "yellow": []}, turn="red")
    game.roll(1)
    assert game.describe("9 to 10") == "walks 1"
    game.play("9 to 10")
    game.roll(6)
    assert game.describe("10 to 16") == "walks 6 and earns another roll"
