"""The table's words are short, and true of the rules as they are switched."""

import pytest
from table_support import PEOPLE, rolled

import ludo_kit


def with_house(*names):
    return ludo_kit.loads(f"extends: classic\ninclude: {list(names)}")


def test_a_shield_says_that_it_took_the_hit(table):
    game = rolled({"red": [17], "green": [2]}, 3, ruleset=with_house("shields"))
    game.play("shield with red 17")
    game.play("17 to 20")
    game.roll(5)
    game.metadata["names"] = {"red": "{victim} Ann"}
    events = table.act(table.load(game), "move", move=0)["events"]
    [[line]] = [it["table_lines"] for it in events if it["kind"] == "spare"]
    assert line["says"] == "{victim} Ann's shield takes the hit"
    assert line["because"] == game.ruleset.rules["shields"].says


def test_a_choice_states_its_cost(table):
    game = rolled({"red": [10], "green": []}, 6, ruleset=with_house("rerolls", "bank_sixes"))
    game.roll(2)
    [reroll] = [it for it in table.state(table.load(game))["moves"] if it["way"] == "reroll"]
    assert reroll["caption"] == "uses 1 of 3 re-rolls and gives up 6 and 2"


def test_the_third_of_three_banked_sixes_is_told_as_losing_them_all(table):
    game = rolled({"red": [10], "green": []}, 6, ruleset=with_house("bank_sixes"))
    game.roll(6)
    game.roll(6)
    [ending] = [it for it in table.state(table.load(game))["log"] if it["kind"] == "end_turn"]
    assert "all that was banked is lost" in ending["because"]


def test_the_rulebook_leaves_out_what_the_first_piece_home_makes_moot(table):
    for is_on in False, True:
        game = table.start(rules={"first_piece_home_wins": is_on, "extra_roll_on_home": True})
        book = table.send("GET", f"api/games/{game}/rulebook").text
        assert ("every piece home wins" in book, "reaches home earns" in book) == (not is_on,) * 2
        assert ("The first piece home wins" in book) == is_on


def test_turns_are_counted_out_of_their_limit(table):
    game = rolled(
        {"red": [5], "green": [5]}, 2, ruleset="points", rules={"turn_limit": {"turns": 9}}
    )
    assert [it["amount"] for it in table.act(table.load(game), "move", move=0)["shown"]] == [
        "1 of 9"
    ]


def test_an_options_error_uses_its_label(table):
    rules = {"mines": {"each": 2}, "shields": {"each": 0}}
    answer = table.post("setup", ruleset="classic", include=list(rules), rules=rules)
    assert answer["trouble"] == ["Shields for each player must be at least 1, not 0."]


def test_a_quick_match_is_offered_where_it_changes_something(table):
    offered = [table.post("setup", ruleset=it)["can_be_quick"] for it in ("classic", "backgammon")]
    assert offered == [True, False]
    shown = table.post("setup", ruleset="ludo_fighters", quick=True)["rules"]
    assert {it["name"]: (it["enabled"], it["held"]) for it in shown if it["held"]} == {
        "first_piece_home_wins": (True, {"enabled": "Quick match"}),
        "need_six_to_enter": (False, {"enabled": "Quick match"}),
    }
    game = table.start("ludo_fighters", PEOPLE, quick=True)
    rules = ludo_kit.Game.loads(table.send("GET", f"api/games/{game}/save").text).ruleset.rules
    assert (rules["first_piece_home_wins"].enabled, rules["need_six_to_enter"].enabled) == (
        True,
        False,
    )


def test_tells_needs_a_kind_and_stays_free_as_an_options_name():
    rule = "extends: classic\nrules:\n  own:\n    hook: on land if %s > 9 then win\n    %s"
    with pytest.raises(ludo_kit.RulesetError, match="needs a kind of event"):
        ludo_kit.loads(rule % (1, "tells: It wins"))
    older = ludo_kit.loads(rule % ("tells", "options: {tells: 2}"))
    assert ludo_kit.load(older, rules={"own": {"tells": 3}}).rules["own"].options == {"tells": 3}
