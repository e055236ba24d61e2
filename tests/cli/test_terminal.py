"""A game at the terminal traps nobody, ends, and outlives its terminal."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import ludo_kit
from ludo_kit.cli.playing import terminal
from ludo_kit.game.model import session_of

# Each fails for yellow, who has two pieces out, and not for red.
FAILING = "on {} if 1 / (2 - player.in_yard) > 9 then win"


def save_before_failure(hook, seats):
    rules = ludo_kit.load("classic", rules={"bad": {"hook": FAILING.format(hook)}})
    game = ludo_kit.Game(rules, position={"red": [5], "yellow": [5, 9]}, turn="red", seed=1)
    game.roll(3)
    game.play("5 to 8")
    session_of(game).seats = seats
    game.save("game.json")


@pytest.mark.parametrize("hook", ["roll", "land"])
@pytest.mark.parametrize("seats", [{}, {"yellow": "random"}, {"yellow": "lumi"}])
def test_after_a_rule_fails_people_can_save_undo_and_leave(cli, write, hook, seats):
    write("")
    save_before_failure(hook, seats)
    run = cli("play --resume game.json", typed="1\n\nsave copy.json\nundo\nquit\n")
    assert "the rule `bad` failed" in run.out + run.err
    assert run.status == 0
    assert ludo_kit.Game.load("game.json").turn == "yellow"
    assert ludo_kit.Game.load("copy.json").position["red"] == (0, 0, 0, 5)


@pytest.mark.parametrize("seats", [{}, {"red": "random", "yellow": "random"}])
def test_a_game_that_is_left_stuck_exits_with_1(cli, write, seats):
    write("")
    save_before_failure("roll", seats)
    run = cli("play --resume game.json")
    assert (run.status, "the rule `bad` failed" in run.err) == (1, True)


@pytest.mark.parametrize("typed", ["1" * 26 + "x", "1 " * 5000 + "x", "1" * 5000])
def test_a_long_wrong_roll_is_refused(cli, typed):
    assert "Type what the dice show" in cli("play --real-dice --bots human", typed=typed).out
    assert "is not a roll" in cli("why classic --roll", [typed]).err


def test_a_long_number_is_not_misread(cli):
    assert "no step is as far" in cli("why classic --roll 1 --position red=0000000005").err
    assert cli("play --players", "1" * 5000).status == 2


@pytest.mark.parametrize("bots", ["random", "human"])
def test_a_game_that_cannot_end_falls_silent_and_stops(cli, monkeypatch, bots):
    monkeypatch.setattr(terminal, "_MOST_TOLD", 20)
    monkeypatch.setattr(terminal, "is_cut_short", lambda game: len(session_of(game).actions) > 300)
    told = cli("play classic --set dice.faces=4 --bots", bots).out
    assert told.count("cannot move") == 20
    assert "It goes on untold" in told
    assert "It was stopped" in told


def test_a_game_that_never_rolls_stops(cli, write, monkeypatch):
    monkeypatch.setattr(terminal, "_MOST_TOLD", 20)
    hooks = (
        "a: {hook: on turn then grant 1}\n  b:\n    hook: on land then send piece to 1, end turn"
    )
    run = cli("play --bots random", write(f"extends: classic\nsetup: [1]\nrules:\n  {hooks}"))
    assert "It was stopped" in run.out


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL", "closing"])
def test_the_game_outlives_its_terminal(tmp_path, ending):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "ludo_kit", "play", "quick", "--seed", "1"]
    environment = os.environ | {"LUDO_KIT_DATA": str(tmp_path)}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(command, env=environment, **streams) as process:
        os.close(theirs)
        os.write(ours, b"1\n")
        shown = b""
        while shown.count(b"red> ") < 2:
            shown += os.read(ours, 4096)
        time.sleep(0.5)  # `input` is deaf to a signal between showing its prompt and reading
        if ending == "closing":
            os.close(ours)
            process.send_signal(signal.SIGHUP)
            process.wait(60)
        else:
            process.send_signal(getattr(signal, ending))
            try:
                status = -9 if ending == "SIGKILL" else 128 + getattr(signal, ending)
                assert process.wait(60) == status
            finally:
                os.close(ours)
    (file,) = tmp_path.glob("terminal/*")
    events = ludo_kit.Game.load(file).events
    assert any(event.kind == "move" and event.player == "red" for event in events)


@pytest.fixture
def kept(cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_KIT_DATA", str(tmp_path / "data"))
    return lambda: json.loads(cli("games --json").out)["games"]


@pytest.mark.slow
def test_each_game_is_kept_in_its_own_file_and_can_be_found(cli, kept):
    cli("play quick --seed 1", typed="1\n")
    cli("play quick --seed 1", typed="1\n")
    cli("play quick --seed 3", typed="quit\n")
    cli("play quick --bots random")
    cli("play quick --bots human,random --seed 2", typed="1\n" * 400)
    found = kept()
    assert [(ludo_kit.Game.load(it["file"]).seed, it["over"]) for it in found] == [
        (2, True),
        (1, False),
        (1, False),
    ]
    assert f'play --resume "{found[1]["file"]}"' in cli("games").out
    cli("play --resume", [found[2]["file"]], typed="1\n")
    assert [it["file"] for it in kept()] == [found[at]["file"] for at in (2, 0, 1)]


def test_a_game_is_written_before_a_bot_thinks(cli, kept, monkeypatch, tmp_path):
    lags, act = [], terminal.act

    def watched(game, bot):
        (file,) = tmp_path.glob("data/terminal/*")
        lags.append(len(game.history) - len(ludo_kit.Game.load(file).history))
        return act(game, bot)

    monkeypatch.setattr(terminal, "act", watched)
    cli("play quick --seed 1 --set opening=first_seat", typed="1\n1\n1\n")
    assert set(lags) == {0}


def test_a_game_is_written_before_each_prompt_however_long_bots_played(cli, write, monkeypatch):
    lags, offer = [], terminal.Terminal.offer

    def watched(self):
        saved = json.loads(Path("game.json").read_bytes())
        lags.append(len(self.game.history) - len(saved["actions"]))
        offer(self)

    monkeypatch.setattr(terminal, "_MOST_SAVED", 2)
    monkeypatch.setattr(terminal.Terminal, "offer", watched)
    cli("play quick --seed 1 --bots human,random --save game.json", typed="1\n" * 5)
    assert lags == [0] * 6


def test_a_game_that_gets_a_file_leaves_the_data_folder(cli, kept):
    cli("play quick --seed 1", typed="1\nsave mine.json\n1\n")
    assert kept() == []


def test_a_game_that_does_not_open_hides_no_other(cli, kept, write):
    write("{", "data/last-game.json")
    cli("play quick --seed 1", typed="1\n")
    assert [bool(it["error"]) for it in kept()] == [False, True]


def test_a_data_folder_that_fails_is_reported_once_and_ends_no_game(cli, kept, write):
    write("a file", "data")
    run = cli("play quick --seed 1", typed="1\n1\n1\nsave mine.json\n")
    assert (run.status, run.out.count("Type save FILE")) == (0, 1)
    assert ludo_kit.Game.load("mine.json").seed == 1


def test_a_quiet_game_shows_only_its_end(cli):
    told, quiet = (cli(f"play quick --bots greedy --seed 1 {flag}") for flag in ("", "--quiet"))
    assert "Winner:" in quiet.out
    assert " rolls " not in quiet.out
    assert told.out.endswith(quiet.out)
    assert "--quiet needs a bot in every seat" in cli("play --quiet").err


@pytest.mark.parametrize("word", ["Q", "Exit", "QUIT"])
def test_a_command_is_read_in_any_case(cli, word):
    run = cli("play quick --seed 1", typed=f"{word}\nhelp\n")
    assert run.out.count("red> ") == 1
