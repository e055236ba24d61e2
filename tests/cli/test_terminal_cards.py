"""Cards in the terminal: only the hand of the person at the keyboard is shown."""

import json

import pytest

import ludo_kit
from ludo_kit.game.model import session_of

POSITION = {"red": [10, 30], "green": [40], "yellow": [5], "blue": [5]}
HANDS = {"red": ["two", "king"], "green": ["three", "queen"], "yellow": ["six", "ace"]}
BOTS = dict.fromkeys(["green", "yellow", "blue"], "random")


@pytest.fixture
def resume(cli, write):
    def play(typed, seats, *options):
        write("")
        game = ludo_kit.Game("tock", position=POSITION, turn="red", hands=HANDS, seed=987654)
        session_of(game).seats = seats
        game.save("game.json")
        return cli("play --resume game.json", *options, typed=typed).out

    return play


def test_against_bots_only_the_persons_hand_is_shown_and_no_seed(resume):
    out = resume("why\nquit\n", BOTS)
    assert "red holds 2 and King." in out
    assert "[1] card two: walks 2" in out
    assert not any(secret in out.lower() for secret in ("queen", "ace ", "987654", "keyboard"))


def test_the_next_hand_is_shown_only_once_the_keyboard_has_been_passed(resume):
    before, after = resume("\ntwo\n1\n\nquit\n", {}).split("Pass the keyboard to green")
    assert ("King" in before, "Queen" in before) == (True, False)
    assert ("King" in after, "green holds 3 and Queen." in after) == (False, True)
    assert "red plays 2" in after


def test_a_card_can_be_taken_back_until_another_person_has_seen_it(resume):
    resume("\nking\nundo\nquit\n", {})
    assert ludo_kit.Game.load("game.json").history == ()
    out = resume("\ntwo\n1\n\nundo\n\nundo\nquit\n", {})
    assert "this cannot be undone" in out
    assert ludo_kit.Game.load("game.json").history == ("move card two",)


def test_a_trace_does_not_stop_a_card_from_being_taken_back(resume):
    assert "on check" in resume("two\nundo\nquit\n", BOTS, "--trace")
    assert ludo_kit.Game.load("game.json").history == ()


def test_undo_returns_no_card_that_a_bot_has_played(resume):
    assert "this cannot be undone" in resume("two\n1\nundo\nquit\n", BOTS)
    assert len(ludo_kit.Game.load("game.json").hand("green")) == 1


def test_a_real_deck_is_typed_by_name_and_real_hands_are_refused(cli, write):
    write("")
    run = cli(
        "play colour_trail --bots human,human --real-dice --save game.json",
        typed="6 6\nDouble blue\n1\nquit\n",
    )
    assert "Type the name of the card" in run.out
    assert ludo_kit.Game.load("game.json").history[0] == "draw two_blue"
    assert "deals the hands itself" in cli("play tock --real-dice").err


def test_why_takes_a_card_and_says_why_it_cannot_be_played(cli):
    playable = json.loads(cli("why tock --roll K --position red=10 --json").out)
    assert [move["text"] for move in playable["moves"]] == ["10 to 23", "0 to 1"]
    stuck = json.loads(cli("why tock --roll five --json").out)
    assert (stuck["moves"], [why["rule"] for why in stuck["refused"]]) == ([], ["entering"])
    assert "legal    1 to " in cli("why slide_race --roll four --position red=1").out
