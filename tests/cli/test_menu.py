"""Answering questions at the terminal, typing `13/8`, and real dice with named faces."""

import pytest

import ludo_kit
from ludo_kit.cli.playing.menu import Menu
from ludo_kit.game.model import session_of
from playing import act, set_up, with_hook
from told_games import BUILDERS, builders


def resumed(cli, write, game, typed, *options):
    write("")
    game.save("game.json")
    run = cli("play --resume game.json", *options, typed=typed)
    return run.out, ludo_kit.Game.load("game.json")


def test_a_square_and_a_number_are_typed_in_full_or_alone(cli, write):
    out, game = resumed(cli, write, builders(2, "7 to 9"), "g3x\nwhy\nbuild with g6\n1\nquit\n")
    assert "red to answer. A mason that lands on a wall must build it again elsewhere." in out
    assert "Type an answer such as `build with" in out
    assert "(walls, " in out
    assert "yellow to answer. After a 2" in out
    assert game.history[2:4] == ("move build with g6", "move bid with 1")


def test_many_answers_are_summed_up_and_marked_on_the_board():
    squares = Menu(session_of(builders(2, "7 to 9")))
    assert len(list(squares.lines())) == 1
    assert str(squares.picture()).split()[:15] == list("abcdefghijklmno")
    assert str(squares.picture()).count("?") == len(squares.texts) + 1  # and one in the key
    with pytest.raises(ludo_kit.IllegalAction, match=r"not legal; .{,300} or \d+ more$"):
        squares.pick("build with c9")
    assert str(squares.pick("G6")) == "build with g6"
    numbers = Menu(session_of(builders(2, "20 to 22", "build with g6", highest=50)))
    assert list(numbers.lines()) == ["bid with 0 to 50: Bid"]


def test_a_number_that_is_also_a_place_in_the_list_is_asked_about():
    hook = "on roll then ask bet\non ask then offer fold, offer bid with 1, offer bid with 2"
    menu = Menu(session_of(act(set_up(with_hook(hook), red=[5]), 3)))
    assert str(menu.pick("2")) == "bid with 2"
    with pytest.raises(ludo_kit.IllegalAction, match="1 could mean fold or bid with 1"):
        menu.pick("1")


def test_an_answer_that_is_named_as_a_command_is_the_answer(cli, write):
    game = act(
        set_up(with_hook("on roll then ask plea\non ask then offer help, offer no"), red=[5]), 3
    )
    assert resumed(cli, write, game, "help\nquit\n")[1].history[1] == "move help"


def test_undo_goes_back_to_a_persons_answer_in_a_bots_turn(cli, write):
    game = builders(2, "20 to 22", "build with g6", "bid with 3")
    session_of(game).seats = {"red": "random"}
    assert resumed(cli, write, game, "undo\nquit\n")[1].question == "toll"


@pytest.mark.parametrize(
    ("white", "typed", "played"),
    [
        ({12: 15}, "13/8", "12 to 17"),
        ({12: 15}, "13 to 10", "12 to 15"),
        ({0: 1, 12: 14}, "Bar/22*", "0 to 3"),
        ({22: 15}, "3/off by 5", "22 to 25"),
    ],
)
def test_moves_are_typed_in_the_numbers_that_the_board_shows(white, typed, played):
    game = ludo_kit.Game("backgammon", position={"white": white, "black": {19: 15}}, turn="white")
    menu = Menu(session_of(act(game, (3, 5))))
    assert str(menu.pick(typed)) == played
    assert all(menu.pick(text) == move for move, text in menu.texts.items())


def test_a_refused_move_is_explained_in_those_numbers():
    game = act(ludo_kit.Game("backgammon", turn="white"), (5, 6))
    with pytest.raises(ludo_kit.IllegalAction, match=r"can play 13/8, .*\n  refused  from 6 by 5"):
        Menu(session_of(game)).pick("6/1")


def test_a_review_names_the_better_move_in_those_numbers(cli, write):
    write("")
    position = {"white": {12: 1, 19: 14}, "black": {8: 1, 24: 14}}
    game = act(ludo_kit.Game("backgammon", position=position, turn="white"), (5, 1), "19 to 24")
    game.save("game.json")
    assert "Better: 13/8 (hits black)." in cli("replay game.json --review").out


def test_real_dice_take_names_and_negative_faces(cli, write):
    _, game = resumed(cli, write, builders(), "Back\n1\n-1\nquit\n", "--real-dice")
    assert (game.history[0], game.history[2]) == ("roll -1", "roll -1")


def test_real_dice_throw_a_shared_opening(cli, write):
    write("")
    cli(
        "play backgammon --bots human --real-dice --save game.json",
        typed="3\n3\n9\n2\n5\n1\nquit\n",
    )
    events = ludo_kit.Game.load("game.json").events
    assert [it.dice for it in events if it.kind == "opening"] == [(3,), (3,), (2,), (5,)]
    assert [(it.player, it.dice) for it in events if it.kind == "roll"] == [("black", (2, 5))]


def test_quit_leaves_a_shared_opening(cli):
    run = cli("play backgammon --bots human --real-dice", typed="quit\n")
    assert (run.status, run.err) == (0, "")
    assert "quit" not in run.out


def test_why_answers_the_questions_that_come_before_the_roll(cli, write):
    write(
        "extends: classic\nrules:\n  bet:\n    hook: [on turn then ask bet, on ask then offer go]"
    )
    assert '--answer "go"' in cli("why rules.yaml --position red=5 --roll 3").out
    assert "legal    5 to 8" in cli("why rules.yaml --position red=5 --roll 3 --answer go").out


def test_why_shows_the_definitions_that_a_refusing_hook_uses(cli, write):
    write("""
        extends: classic
        define: {far(p): p.step > edge, edge: 4, other: 1}
        rules: {stay: {hook: on check if far(piece) then forbid}}
    """)
    out = cli("why rules.yaml --position red=5 --roll 3").out
    assert "far(p): p.step > edge" in out
    assert "edge: 4" in out
    assert "other: 1" not in out


def test_the_rulebook_has_a_games_terms_faces_and_markers(cli):
    out = cli("show", [BUILDERS]).out
    for said in "Masons: 4 each", "From the camp", "back (-1)", "highest throw", "Wall on g3":
        assert said in out
