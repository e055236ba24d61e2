import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import ludo_kit
from ludo_kit.cli import _COMMANDS
from playing import ROOT

GRAN = [ROOT / "examples/sunday_at_grans.yaml"]
HOSTILE = json.dumps(
    {
        "extends": "classic",
        "name": "[red]<b>x</b>\x1b[2J",
        "rules": {"mine": {"says": "<script>*x*</script>", "hook": "on land then roll again"}},
    }
)


def test_list(cli):
    found = json.loads(cli("list --json").out)
    assert [preset["name"] for preset in found["presets"]] == ludo_kit.presets()
    assert "two_dice" in cli("list").out


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("check nowhere.yaml", 1, "no preset or file"),
        ("play classic --on must_captur", 2, "did you mean `must_capture`"),
        ("play classic --on blocks --off blocks", 2, "both on and off"),
        ("play classic --set plugins.blocks.size=1", 2, "at least 2"),
        ("play classic --set pieces", 2, "KEY=VALUE"),
        ("play classic --players 7", 2, "2 to 4 players"),
        ("play classic --bots lumy", 2, "did you mean `lumi`"),
        ("play classic --json", 2, "a bot in every seat"),
        ("simulate --bots lumi,random --players 3", 2, "2 bots"),
        ("simulate --csv no/such/folder.csv", 2, "cannot write"),
        ("simulate --replay 3", 2, "--seed"),
        ("compare classic", 2, "at least two"),
        ("why classic --roll 9", 2, "no die shows 9"),
        ("show classic --diff", 2, "extends nothing"),
        ("replay nowhere.json", 1, "cannot read"),
    ],
)
def test_a_wrong_call_or_file_is_explained(cli, command, status, said):
    run = cli(command)
    assert (run.status, run.out) == (status, "")
    assert said in run.err


@pytest.mark.parametrize("command", ["check", "why", "why classic", "replay", "train classic"])
def test_a_missing_argument_is_named(cli, command):
    run = cli(command)
    assert (run.status, "Missing" in run.err) == (2, True)


@pytest.mark.parametrize("command", ["", *_COMMANDS])
def test_help_shows_no_value_beside_a_flag(cli, command):
    run = cli(command, "--help")
    assert (run.status, "Show this message" in run.out) == (0, True)
    assert re.findall(r"<[a-z]+|bool", run.out.lower()) == []


@pytest.mark.parametrize(
    "usage",
    [
        "new [OPTIONS] [KIND] [NAME]",
        "check [OPTIONS] RULESET...",
        "replay [OPTIONS] FILE",
        "serve [OPTIONS] [RULESET]",
    ],
)
def test_the_usage_line_marks_optional_and_repeated_arguments(cli, usage):
    assert f"Usage: ludo-kit {usage}" in map(
        str.strip, cli(usage.split()[0], "--help").out.split("\n")
    )


def test_check_reports_faults_as_json(cli, write):
    run = cli("check classic --json", write("extends: classic\npieces: x"))
    good, bad = json.loads(run.out)["rulesets"]
    assert (run.status, good["ok"], bad["faults"][0]["line"]) == (1, True, 2)


def test_options_change_the_ruleset(cli):
    run = cli(
        "show classic --json --on must_capture,two_dice --off safe_squares",
        "--set plugins.blocks.size=3",
    )
    found = {
        rule["name"]: rule for part in ("rules", "plugins") for rule in json.loads(run.out)[part]
    }
    on = [found[name]["enabled"] for name in ("must_capture", "two_dice", "blocks", "safe_squares")]
    assert (on, found["blocks"]["options"]["size"]) == ([True, True, True, False], 3)


def test_bots_play_grans_game_to_a_winner(cli):
    run = cli("play --bots greedy --seed 1", GRAN)
    assert run.status == 0
    assert "(star_bonus)" in run.out
    assert "Winner: " in run.out


@pytest.mark.slow
def test_a_person_plays_ludo_fighters_to_a_winner(cli):
    run = cli("play ludo_fighters --seed 1", typed="1\n" * 400)
    assert all(
        told in run.out for told in ("knocks out", "blue dome", "brings a piece out", "Winner: ")
    )


def test_the_prompt_answers_asks_again_and_saves(cli, write):
    write("")
    typed = "6\n1\n3\nwy\n7\nwhy\nhint\n1 to 4\n6\nundo\n2\nsave game.json\n"
    run = cli("play --bots human,human --real-dice --set opening=first_seat", typed=typed)
    for said in (
        "did you mean `why`",
        "Type 1;",
        "Only a 6 brings",
        "Lumi would play [1]",
        "Left the game",
    ):
        assert said in run.out
    assert run.status == 0
    game = ludo_kit.Game.load("game.json")
    assert (game.position["red"], game.position["yellow"], game.turn) == (
        (0, 0, 0, 4),
        (0,) * 4,
        "red",
    )


@pytest.mark.slow
def test_a_resumed_game_keeps_its_bots_and_ends_as_it_would_have(cli, write):
    write("")
    whole = cli("play quick --players 2 --seed 5", typed="1\n" * 400).out
    cli("play quick --players 2 --seed 5 --save game.json", typed="1\n" * 6)
    assert not ludo_kit.Game.load("game.json").over
    assert cli("play --resume game.json", typed="1\n" * 400).out[-600:] == whole[-600:]
    assert cli("replay game.json").out[-300:] == whole[-300:]
    assert json.loads(cli("replay game.json --to 0 --json").out)["position"]["red"] == [0, 0, 1, 1]


def test_ctrl_c_leaves_cleanly_and_loses_nothing(cli, monkeypatch):
    answers = iter(["1"])

    def typing(prompt):
        for answer in answers:
            return answer
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", typing)
    run = cli("play quick --seed 1")
    assert run.status == 0
    assert any(event.kind == "move" for event in ludo_kit.Game.load(run.out.split('"')[-2]).events)


@pytest.mark.parametrize("position", ["red=54,10", "{red: [54, 10], yellow: []}"])
def test_why(cli, position):
    found = json.loads(cli("why classic --roll 4 --json --position", [position]).out)
    assert [move["target"] for move in found["moves"]] == [14]
    assert {why["origin"]: why["rule"] for why in found["refused"]}[54] == "exact_roll_to_finish"
    assert (
        "on check: forbid, for 54 by 4"
        in cli("why classic --roll 4 --trace --position", [position]).out
    )


def test_the_rulebook_follows_the_active_rules(cli):
    rules = cli("show", GRAN).out.split("Switches that are off")[0]
    assert "Landing on a star" in rules
    assert "third 6 in a row" not in rules
    assert cli("show --format html", GRAN).out.count("<svg") == 2
    assert "three_sixes_forfeit: Switched off" in cli("show --diff", GRAN).out
    assert "b7" in cli("show classic --squares").out
    assert "5/79" in cli("show pachisi --steps red").out


@pytest.mark.parametrize("form", ["text", "markdown", "html", "svg"])
def test_users_text_stays_text_in_a_rulebook(cli, write, form):
    shown = cli("show --format", form, write(HOSTILE)).out
    assert "\x1b" not in shown
    assert ("[red]<b>x</b>" in shown) == (form == "text")
    assert ("<script>" in shown) == (form == "text")


@pytest.mark.slow
def test_simulate_writes_its_reports_and_replays_a_game(cli, write):
    write("")
    found = json.loads(cli("simulate --games 4 --seed 1 --json --csv a.csv --html a.html").out)
    game = json.loads(
        cli(f"simulate --seed 1 --json --replay {found['rolls']['longest_game']}").out
    )
    assert sum(event["kind"] == "roll" for event in game["events"]) == found["rolls"]["max"]
    assert "wins_by_seat,red" in Path("a.csv").read_text("utf-8-sig")
    assert "<polyline" in Path("a.html").read_text("utf-8")


@pytest.mark.slow
def test_compare_each_switch_and_against_itself(cli):
    told = cli("compare royal_ur --each-switch --games 40 --seed 1 --no-skill").out
    assert "gun_fight on: no difference" in told
    assert (
        "games are shorter"
        in cli("compare classic --on first_piece_home_wins --games 30 --no-skill").out
    )


@pytest.mark.slow
def test_a_new_rule_file_of_each_preset_passes_and_its_schema_accepts_it(cli, write):
    for preset in ludo_kit.presets():
        assert cli("new", f"my_{preset} --extends", preset).status == 0, preset
        assert cli("check", f"my_{preset}.yaml").status == 0, preset
    texts = [file.read_text("utf-8") for file in Path().glob("my_*.yaml")]
    (schema_file,) = {text.splitlines()[0].split("=")[1] for text in texts}
    schema = json.loads(Path(schema_file).read_text())
    Draft202012Validator.check_schema(schema)
    for text in texts:
        assert list(Draft202012Validator(schema).iter_errors(yaml.safe_load(text))) == [], text
    rules = schema["properties"]["rules"]["properties"]
    assert "Only a 6" in rules["need_six_to_enter"]["description"]


def test_new_never_overwrites(cli, write):
    assert cli("new", write("precious")).status == 1
    assert Path("rules.yaml").read_text() == "precious"


def test_a_new_board_can_be_played(cli, write):
    rules = write("extends: classic\nboard: ring.yaml")
    cli("new board ring")
    assert "Winner: " in cli("play --bots random", rules).out


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_a_new_plugin_passes_its_test(cli, write):
    write("")
    cli("new plugin toll_gate")
    assert "2 passed" in run_pytest("toll_gate")


@pytest.mark.parametrize(
    ("origin", "count", "moves"),
    [
        (5, 2, {"5 to 7": False, "5 to h7": False}),  # far from the gate
        (5, 5, {"5 to 10": False, "5 to 20": False}),  # on to the gate
        ("i7", 5, {"i7 to 22": True}),
        (18, 3, {"18 to 20": True}),
    ],
)
def test_a_new_plugin_takes_its_toll_only_at_the_gate_of_a_board_with_branches(
    cli, write, origin, count, moves
):
    file = write("extends: classic\nboard: {branches: {across: {line: [f7, j7]}}}")
    cli("new plugin toll")
    rules = ludo_kit.load(file, plugins=[runpy.run_path("toll/toll/__init__.py")["Toll"]()])
    game = ludo_kit.Game(rules, position={"red": [origin], "yellow": []}, turn="red")
    game.roll(count)
    walks = [move for move in game.legal_moves() if move.origin]
    paid = {str(it): "toll_paid" in [e.kind for e in game.copy().play(it)] for it in walks}
    assert paid == moves


@pytest.mark.slow
def test_pytest_runs_examples_only_when_asked(write):
    text = GRAN[0].read_text()
    write(text, "good.yaml")
    write(text.replace("red: [9]", "red: [8]"), "bad.yaml")
    write("examples: [not ours]", "other.yaml")
    write("pieces: 1\nexamples: [{play: [roll 6], expect: {moves: [0 to 1]}}]", "house_rule.yaml")
    assert "no tests ran" in run_pytest()
    told = run_pytest("-p", "ludo_kit.pytest_plugin")
    assert "1 failed, 2 passed" in told
    assert "expected: [0, 0, 0, 8]" in told


def test_markdown_keeps_accents_and_starts_no_list_of_its_own(cli, write):
    write("extends: classic\nname: Café\ndescription: 12. Twelve\nsources: [3) Three]")
    shown = cli("show rules.yaml --format markdown").out
    assert [
        part for part in ("# Café", "\n12\\. Twelve", "- 3\\) Three") if part not in shown
    ] == []


def test_a_new_plugin_hides_no_namespace_package(cli, write, tmp_path, monkeypatch):
    (tmp_path / "site/spaces").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert "would hide" in cli("new plugin spaces").err


def test_new_plugin_gives_pip_a_path_that_exists(cli, write, tmp_path):
    for name in "toll", tmp_path / "ferry":
        place = cli("new plugin", [name]).out.split('"')[1]
        assert os.sep in place
        assert Path(place, "pyproject.toml").is_file()


@pytest.mark.parametrize(
    ("command", "problem"),
    [("show --json --format html", "leave out --format"), ("new board --extends yut", "rule file")],
)
def test_an_option_that_would_be_ignored_is_refused(cli, write, command, problem):
    run = cli(command)
    assert (run.status, problem in run.err) == (2, True)
